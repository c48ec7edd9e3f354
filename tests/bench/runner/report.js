// Statistics and tables for the benchmark's sections.

export function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

export function geometricMean(numbers) {
  return Math.exp(numbers.reduce((sum, number) => sum + Math.log(number), 0) / numbers.length);
}

/** Starts a Markdown table, and returns a function that prints a row as soon as it is measured. */
export function startTable(firstWidth, ...headings) {
  const widths = headings.map((heading, index) => (index === 0 ? firstWidth : heading.length));
  function printRow(...cells) {
    const padded = widths.map((width, index) =>
      index === 0 ? cells[index].padEnd(width) : cells[index].padStart(width),
    );
    console.log(`| ${padded.join(" | ")} |`);
  }
  printRow(...headings);
  printRow(...widths.map((width, index) => "-".repeat(width - 1) + (index === 0 ? "-" : ":")));
  return printRow;
}
