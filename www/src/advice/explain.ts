// What an error means, for a beginner. Backticks mark code.
import type { PythonError } from "../engine/index.ts";

/** Matched against "Type: message", in order. "$1" is the pattern's first group. */
const EXPLANATIONS: [RegExp, string][] = [
  [
    /^SyntaxError: .*Maybe you meant '==' /,
    "One `=` gives a name a value. To ask whether two things are equal, write `==`.",
  ],
  [
    /^SyntaxError: invalid syntax\. Did you mean '(\w+)'/,
    "A word on this line looks like a misspelling of `$1`. Python knows its keywords only when they are spelled exactly.",
  ],
  [
    /^SyntaxError: closing parenthesis '(.)' does not match opening parenthesis '(.)'/,
    "A bracket opens with `$2` but closes with `$1`. Each bracket must be closed by one of its own kind, the innermost first.",
  ],
  [
    /^SyntaxError: '(.)' was never closed/,
    "This `$1` has no closing bracket, so Python read all the lines after it as part of this one.",
  ],
  [
    /^SyntaxError: unmatched '(.)'/,
    "This `$1` closes a bracket that was never opened. Remove it, or add the opening one.",
  ],
  [
    /^SyntaxError: expected ':'/,
    "A line that starts a block, such as `if`, `for` or `def`, must end with a colon.",
  ],
  [
    /^SyntaxError: .*forgot a comma/,
    "Two values stand next to each other with nothing between them. Items in brackets need commas between them.",
  ],
  [
    /^SyntaxError: Missing parentheses in call to '(\w+)'/,
    "This is how Python 2 wrote it. In Python 3, `$1` is a function, so it needs brackets: `$1(...)`.",
  ],
  [
    /^SyntaxError: '(return|yield)' outside function/,
    "`$1` hands a value back from a function, so it only works inside a `def`. Check that this line is indented far enough to belong to one.",
  ],
  [
    /^SyntaxError: '(break|continue)' /,
    "`$1` only works inside a `for` or `while` loop. Check this line’s indentation.",
  ],
  [
    /^SyntaxError: invalid character '([“”‘’„])'/,
    "`$1` is a curly quote, as word processors make. Python needs straight quotes: `\"` or `'`.",
  ],
  [
    /^SyntaxError: invalid (non-printable )?character/,
    "This line has a character that Python allows only in strings and comments. It often comes with copied text, so try typing the line again.",
  ],
  [
    /^SyntaxError: unterminated triple/,
    "A string starts here with three quotes, and nothing ends it. Close it with the same three quotes.",
  ],
  [
    /^SyntaxError: unterminated/,
    "A string starts on this line but does not end on it. Close it with the same kind of quote that opened it.",
  ],
  [
    /^TabError/,
    "Some lines of this block are indented with tabs and others with spaces. They can look alike, but Python needs one kind throughout.",
  ],
  [
    /^IndentationError: expected an indented block/,
    "The line before ends with a colon, so the lines that belong to it must be indented further. If there is nothing to do there yet, write `pass`.",
  ],
  [
    /^IndentationError: unexpected indent/,
    "This line is indented, but no block starts before it. Line it up with the line above, or check whether that line lacks a colon.",
  ],
  [
    /^IndentationError: unindent/,
    "This line moves left, but does not line up with any block above it. Give it exactly the indentation of the block that it belongs to.",
  ],
  [
    /^UnboundLocalError: .*variable '(.+?)'/,
    "The function assigns to `$1`, which makes it a local variable, and here it has no value yet. Give it one first, pass it in, or write `global $1` if you mean the one outside.",
  ],
  [
    /^NameError: .*forget to import '(.+?)'/,
    "`$1` is a module, and a module must be imported before it is used. Put `import $1` at the top.",
  ],
  [
    /^NameError: name '(.+?)' .*Did you mean: '(.+?)'/,
    "Nothing is named `$1`, but there is `$2`. A name must be spelled the same way every time, capitals included.",
  ],
  [
    /^NameError: name '(.+?)'/,
    "Nothing is named `$1` when this line runs. Give it a value on an earlier line, or put quotes around it if it is meant as text.",
  ],
  [
    /^(?:Attribute|Type)Error: .*'NoneType'/,
    "A value here is `None`. That often comes from a function with no `return`, or from a method such as `sort` or `append`, which changes its list and returns nothing.",
  ],
  [
    /^AttributeError: .*no attribute '(.+?)'.*Did you mean: '(.+?)'/,
    "The object before the dot has nothing named `$1`, but it does have `$2`. Check the spelling.",
  ],
  [
    /^AttributeError: '(.+?)' object has no attribute '(.+?)'/,
    "The value before the dot is of type `$1`, and it has nothing named `$2`. Check that it is the value that you expect.",
  ],
  [
    /^TypeError: (?:\S+\.)?(\w+\.\w+)\(\) takes 0 positional arguments but 1 /,
    "A method is always given its object as the first argument, and `$1` has no parameter for it. Add `self` as its first parameter.",
  ],
  [
    /^TypeError: (\S+)\(\) (?:takes|missing) .*argument/,
    "The call does not give `$1` the arguments that it takes. Compare the call with the definition; for a method, `self` counts as one.",
  ],
  [
    /^TypeError: '(.+?)' object is not callable/,
    "Brackets after a value call it, but this value is of type `$1`, not a function. A variable may have taken a function’s name, or an operator such as `*` may be missing.",
  ],
  [
    /^TypeError: '(.+?)' object is not subscriptable/,
    "Square brackets pick an item from a list, string or dictionary, but this value is of type `$1`, which has no items.",
  ],
  [
    /^TypeError: '(.+?)' object is not iterable/,
    "Python needs something with items to go through here, but got a value of type `$1`. To count up to a number, use `range(n)`.",
  ],
  [
    /^TypeError: can only concatenate str \(not "(.+?)"\)/,
    "`+` can join a string only to another string, and this value is of type `$1`. Convert it with `str(...)`, or use an f-string.",
  ],
  [
    /^TypeError: (?:unsupported operand|'.+' not supported between).* '(.+?)' and '(.+?)'/,
    "This operator does not work between the types `$1` and `$2`. If one is text from `input()`, convert it with `int(...)` or `float(...)` first.",
  ],
  [
    /^TypeError: .*unhashable type: '(.+?)'/,
    "Dictionary keys and set items must be values that cannot change, and a `$1` can change. A tuple, a string or a number will work.",
  ],
  [
    /^IndexError: .*index out of range/,
    "There is no item at this position. Positions start at 0, so the last one is the length minus 1.",
  ],
  [
    /^KeyError: (.{1,60})$/,
    "The key `$1` is not there. Keys must match exactly, capitals included; check first with `in`, or use a dictionary’s `get`.",
  ],
  [
    /^ValueError: invalid literal for int\(\) with base 10: (.{1,60})$/,
    "`int` reads only text that is a whole number, and `$1` is not one. For a number with a decimal point, use `float`.",
  ],
  [
    /^ValueError: could not convert string to float/,
    '`float` reads only text that is a number, such as `"2.5"`.',
  ],
  [
    /^ZeroDivisionError/,
    "This line divides by zero, which has no answer. Step back to see how the divisor became 0, and handle that case first.",
  ],
  [
    /^RecursionError: .* during compilation/,
    "One expression is too long or too deeply nested to compile. Split it into several statements.",
  ],
  [
    /^RecursionError: maximum recursion depth/,
    "Calls went deeper and deeper without returning. A function that calls itself needs a case in which it stops, and each call must get closer to it.",
  ],
  [
    /^RuntimeError: (dictionary|[Ss]et) changed size/,
    "Items were added or removed while a loop was going through them. Loop over a copy, made with `list(...)`, instead.",
  ],
  [
    /^ModuleNotFoundError: No module named '(.+?)'$/,
    "There is no module named `$1`. Check the spelling; a module of your own must be a file beside `main.py`.",
  ],
  [
    /^ImportError: could not load (.+?) from the library/,
    "Your program is not at fault. `$1`, a part of Python’s library, did not download. Check the connection, and run it again.",
  ],
  [
    /^FileNotFoundError/,
    "There is no file with this name. A program sees only the files in its tabs, and the ones that it writes.",
  ],
];

const CHAINS: [string, string][] = [
  [
    "\nThe above exception was the direct cause",
    "The program caught one error, and raised this `$1` because of it. The first traceback shows what went wrong, and the last shows what stopped the program.",
  ],
  [
    "\nDuring handling of the above exception",
    "While the program was handling one error, this `$1` happened too. The first traceback shows how the trouble began, and the last shows what stopped the program.",
  ],
];

/** Prose and code by turns, starting with prose. Undefined for an error that we know nothing of. */
export function explain({ type, message, traceback }: PythonError): string[] | undefined {
  // Only the traceback has the "Did you mean" hints.
  const last = traceback.trimEnd().split("\n").at(-1)!;
  const summary = (last.startsWith(`${type}: `) ? last : `${type}: ${message}`).slice(0, 500);
  const known = EXPLANATIONS.find(([pattern]) => pattern.test(summary));
  const groups = known ? known[0].exec(summary)! : ["", type];
  const text = (known ?? CHAINS.find(([sign]) => traceback.includes(sign)))?.[1];
  return text?.split("`").map((part) => part.replace(/\$(\d)/g, (_, n) => groups[Number(n)] ?? ""));
}
