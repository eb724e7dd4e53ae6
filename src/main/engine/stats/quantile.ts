/** Rearrange `values` so that the one at `place` is where sorting would put it, with none larger before it (Hoare). */
function select(values: Float64Array, place: number): void {
  let first = 0
  let last = values.length - 1
  while (first < last) {
    const pivot = values[place]!
    let up = first
    let down = last
    while (up <= down) {
      while (values[up]! < pivot) up++
      while (values[down]! > pivot) down--
      if (up > down) break
      const swapped = values[up]!
      values[up++] = values[down]!
      values[down--] = swapped
    }
    if (down < place) first = up
    if (place < up) last = down
  }
}

/** Interpolates between neighbours, as NumPy does by default. It takes linear time, and reorders `values`. */
export function quantile(values: Float64Array, share: number): number {
  const place = share * (values.length - 1)
  const below = Math.floor(place)
  select(values, below)
  if (place === below) return values[below]!
  let above = Infinity
  for (let index = below + 1; index < values.length; index++) if (values[index]! < above) above = values[index]!
  return values[below]! + (place - below) * (above - values[below]!)
}
