// The normal density as 128 layers of equal area (Marsaglia and Tsang 2000). Layer 0 is the base, with the tail.
export const layers = 128
export const tailStart = 3.442619855899
const area = 9.91256303526217e-3

export const density = (x: number): number => Math.exp(-0.5 * x * x)

/** Layer i is `widths[i]` wide, and lies wholly under the curve as far as `widths[i + 1]`. */
export const widths = new Float64Array(layers + 1)
widths[0] = area / density(tailStart)
widths[1] = tailStart
for (let layer = 2; layer < layers; layer++) {
  const below = widths[layer - 1]!
  widths[layer] = Math.sqrt(-2 * Math.log(area / below + density(below)))
}

export const heights = widths.map(density)
/** From one to the next of the 2²⁵ places across each layer. */
export const steps = widths.map((width) => width * 2 ** -24)
