interface Place {
  row: number
  column: number
}

const steps: Record<string, [down: number, right: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
}

/** Where an arrow key takes a selection in a grid. Null for any other key. */
export function afterKey(event: KeyboardEvent, from: Place | null, rows: number, columns: number): Place | null {
  const step = steps[event.key]
  if (!step) return null
  event.preventDefault()
  const within = (index: number, count: number) => Math.max(0, Math.min(count - 1, index))
  return from
    ? { row: within(from.row + step[0], rows), column: within(from.column + step[1], columns) }
    : { row: 0, column: 0 }
}
