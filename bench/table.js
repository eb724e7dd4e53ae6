/** @param {Record<string, string>[]} rows each with the same keys, which become the header */
export function markdownTable(rows) {
  const lines = [Object.keys(rows[0] ?? {}), ...rows.map(Object.values)]
  const [header = [], ...body] = lines
  const widths = header.map((_, column) => Math.max(...lines.map((line) => line[column]?.length ?? 0)))
  return [header, widths.map((width) => '-'.repeat(width)), ...body]
    .map((line) => `| ${line.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`)
    .join('\n')
}
