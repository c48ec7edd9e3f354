import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { encode } from "uqr";

/** The bytes that the largest QR code holds. */
const CAPACITY = 2953;

export function QrCode({ text }: { text: string }): VNode {
  const [large, setLarge] = useState(false);
  const code = useMemo(() => {
    if (text.length > CAPACITY) return undefined;
    const { data, size } = encode(text, { ecc: "L", border: 4 });
    const squares = data.flatMap((row, y) => row.map((on, x) => (on ? `M${x} ${y}h1v1h-1z` : "")));
    return { size, path: squares.join("") };
  }, [text]);
  if (!code) return <p class="share-note">This link is too long for a QR code.</p>;
  return (
    <button type="button" class="qr" aria-pressed={large} onClick={() => setLarge(!large)}>
      <svg viewBox={`0 0 ${code.size} ${code.size}`} role="img" aria-label="QR code">
        <path d={code.path} />
      </svg>
      <span>Show it large</span>
    </button>
  );
}
