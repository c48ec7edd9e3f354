// "Predict, then step". No answer is marked as right: the engine runs the program and decides.
import { createSession } from "../engine/index.ts";
import { readMarkup } from "../player/markup.ts";

const TIME_LIMIT_MS = 60_000;

function oneLine(text: string): string {
  return text.trim().replace(/\s+/g, " ");
}

/** What the player's program prints, and then the type of the error that ends it, if one does. */
async function outcomeOf(player: Element): Promise<string> {
  const { source, inputs, seed = 1, ...options } = readMarkup(player).program;
  const onInput = (): string | null => inputs.shift() ?? null;
  const session = await createSession({ ...options, seed, onInput, shared: true });
  try {
    const { status, stdout, error } = await session.run(source, { timeoutMs: TIME_LIMIT_MS });
    if (status === "stopped") throw new Error("It took too long.");
    return oneLine(`${stdout} ${error?.type ?? ""}`);
  } finally {
    session.close();
  }
}

export function setUpQuestion(question: HTMLElement): void {
  const verdict = question.querySelector<HTMLElement>(".verdict")!;
  let outcome: Promise<string> | undefined;
  async function answer(choice: HTMLElement): Promise<void> {
    verdict.textContent = "Running it…";
    const slide = document.getElementById(question.dataset.answer!)!;
    try {
      outcome ??= outcomeOf(slide.querySelector("vivarium-player")!);
      const isRight = (await outcome) === oneLine(choice.textContent);
      choice.dataset.right = String(isRight);
      verdict.textContent = isRight
        ? "Right. That is what it did just now."
        : "No, it did something else. Try again.";
    } catch (error) {
      outcome = undefined;
      verdict.textContent = `The program could not be run. ${(error as Error).message}`;
    }
  }
  for (const choice of question.querySelectorAll("button")) {
    choice.addEventListener("click", () => void answer(choice));
  }
}
