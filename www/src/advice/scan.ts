// Tells code from the strings and comments in it, also in text that is not valid Python.

const TEXT =
  /#.*|("""|''')(?:\\[^]?|[^\\])*?(?:(\1)|$)|"(?:\\[^]|[^\\"\n])*"?|'(?:\\[^]|[^\\'\n])*'?/g;

/**
 * The source with each comment turned into spaces, and each string into a quote and zeros.
 * Every character keeps its place.
 */
export function blankOutText(source: string): { code: string; endsInString: boolean } {
  let endsInString = false;
  const code = source.replace(TEXT, (text, opening?: string, closing?: string) => {
    endsInString = opening !== undefined && closing === undefined;
    return text.startsWith("#") ? " ".repeat(text.length) : `"`.padEnd(text.length, "\0");
  });
  return { code, endsInString };
}
