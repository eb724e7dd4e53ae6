// Arithmetic on one figure for each prompt.
export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0)

export const meanOf = (values: readonly number[]): number => sum(values) / values.length

export const minus = (left: readonly number[], right: readonly number[]): number[] =>
  left.map((value, index) => value - right[index]!)

/** A ratio of means, or null over zero. */
export const ratioOf = (above: readonly number[], below: readonly number[]): number | null =>
  sum(below) === 0 ? null : sum(above) / sum(below)

/** From `[circuit][prompt]` to `[prompt][circuit]`, or back. */
export const transposed = <Item>(table: readonly (readonly Item[])[]): Item[][] =>
  table[0]!.map((_, column) => table.map((row) => row[column]!))

export const logitDiffOf = ({ logitDiff }: { logitDiff: number }): number => logitDiff
