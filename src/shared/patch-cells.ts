// What the cells of a patching grid are called, and which circuit nodes they stand for.
import { nodeName, type PatchSites } from './circuits'
import type { PatchGrid } from './kinds/patching-results'

export interface CellPlace {
  layer: number
  column: number
}

const names: Record<PatchSites, (layer: number, head: number | null) => string> = {
  heads: (layer, head) => `head ${layer}.${head}`,
  queries: (layer, head) => `the query of head ${layer}.${head}`,
  keys: (layer, head) => `the key of head ${layer}.${head}`,
  values: (layer, head) => `the value of head ${layer}.${head}`,
  patterns: (layer, head) => `the pattern of head ${layer}.${head}`,
  attention: (layer) => `attention ${layer}`,
  mlps: (layer) => `MLP ${layer}`,
  residual: (layer) => `the stream entering block ${layer}`,
}

export function cellName({ sites, by, columnSites }: PatchGrid, { layer, column }: CellPlace): string {
  const { head, place } = columnSites[column]!
  return names[sites](layer, head) + (place === null ? '' : ` at ${by === 'position' ? 'position ' : ''}${place}`)
}

/** None for the stream. A key or a value matters where it is read, so its head is kept at every position. */
export function cellNodes({ sites, columnSites }: PatchGrid, { layer, column }: CellPlace, heads: number): string[] {
  if (sites === 'residual') return []
  const { head, label } = columnSites[column]!
  const parts = sites === 'mlps' ? ['mlp' as const] : head === null ? [...Array(heads).keys()] : [head]
  return parts.map((part) => nodeName({ layer, part, label: sites === 'keys' || sites === 'values' ? null : label }))
}
