import stringWidth from 'string-width'
import { printable } from './printable'

/** Columns lined up under their headings. A heading that starts with `>` aligns its column to the right. */
export function table(headings: string[], rows: string[][]): string {
  const lines = [headings.map((heading) => heading.replace(/^>/, '')), ...rows].map((cells) =>
    cells.map(printable).map((text) => ({ text, width: stringWidth(text) })),
  )
  const widths = headings.map((_, column) => lines.reduce((most, line) => Math.max(most, line[column]!.width), 0))
  const pad = ({ text, width }: { text: string; width: number }, column: number) => {
    const padding = ' '.repeat(widths[column]! - width)
    return headings[column]!.startsWith('>') ? padding + text : text + padding
  }
  return lines.map((line) => line.map(pad).join('  ').trimEnd()).join('\n')
}
