// The order of a leaderboard. Only the rows of one run are ranked together.
import type { ScoredCircuit } from './kinds/circuit-results'

type Row = Pick<ScoredCircuit, 'gap' | 'size' | 'role' | 'edges'>

/** Gaps that differ only by float32 rounding are a tie. */
const rounded = ({ gap }: Row) => Math.round((gap ?? 0) * 1e5)

export const byRank = (a: Row, b: Row): number => rounded(a) - rounded(b) || a.size - b.size

/** The listed circuits that no other row beats on both gap and size. Edges are weighed only against edges. */
export function bestTradeOffs<Scored extends Row>(rows: readonly Scored[]): Scored[] {
  const beats = (a: Row, b: Row) => !a.edges === !b.edges && a.size <= b.size && byRank(a, b) < 0
  return rows.filter((row) => row.role === 'listed' && row.gap !== null && !rows.some((other) => beats(other, row)))
}
