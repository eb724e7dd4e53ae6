export const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length

/** The mean of several series, item by item. */
export const meanSeries = (series: readonly (readonly number[])[]): number[] =>
  series[0]!.map((_, index) => mean(series.map((values) => values[index]!)))
