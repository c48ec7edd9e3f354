// `#code=` links, which people write by hand and Python Tutor makes.
import * as v from "valibot";
import { readSettings } from "../lab/text.ts";
import { DAMAGED, LinkError, type Link } from "./link.ts";

/** Undefined if the fragment names no program. */
export function readPlainLink(fragment: string): Link | undefined {
  // Not URLSearchParams: it would turn the "+" of a hand-written link into a space.
  const raw = (name: string): string | undefined =>
    new RegExp(`[#&]${name}=([^&]*)`).exec(fragment)?.[1];
  if (raw("code") === undefined) return undefined;
  // Python Tutor's older links do write a space as "+".
  const plusIsSpace = /[#&](py|mode|origin|cumulative)=/.test(fragment) && !/%20/.test(fragment);
  const field = (name: string): string =>
    decodeURIComponent((raw(name) ?? "").replace(/\+/g, plusIsSpace ? " " : "+"));

  try {
    const program = { source: field("code"), files: {} };
    const inputs = v.parse(v.array(v.string()), JSON.parse(field("rawInputLstJSON") || "[]"));
    const step = /^\d+$/.test(field("curInstr")) ? Number(field("curInstr")) : undefined;
    const link = { program, ...(field("rules") && { rules: readSettings(field("rules")) }) };
    if (step === undefined && inputs.length === 0) return link;
    return {
      ...link,
      replay: {
        recording: { inputs, clock: [] },
        step: Math.min(step ?? 0, Number.MAX_SAFE_INTEGER),
      },
    };
  } catch {
    throw new LinkError(DAMAGED);
  }
}
