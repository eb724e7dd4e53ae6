import type { Work } from '@shared/progress'
import { weight, type Leaf } from '../tensor/tensor'
import { Source, type Sources } from './families/family'
import type { Layout } from './layout'
import { elementCount, readFloats, type StoredTensor } from './safetensors'
import type { VocabularyTable, Weights } from './weights'

/** One tensor above 1 GiB kills Electron, and GPUs bind less than that. */
const TABLE_PIECE_BYTES = 256 * 2 ** 20
/** As many as Node has threads for files. */
const READERS = 4
const COMPARED_AT_ONCE = 2 ** 20

export async function loadWeights(layout: Layout, work: Work, pieceBytes = TABLE_PIECE_BYTES): Promise<Weights> {
  const { positions, blocks, finalNorm, tied } = layout.description
  const reads: (() => Promise<void>)[] = []
  const progress = { stage: 'Loading the weights', unit: 'bytes' as const, done: 0, total: 0 }
  const plan = (tensor: StoredTensor, start: number, end: number, keep: (floats: Float32Array) => void) => {
    progress.total += 4 * (end - start)
    reads.push(async () => {
      work.signal.throwIfAborted()
      keep(await readFloats(tensor, start, end))
      progress.done += 4 * (end - start)
      work.report({ ...progress })
    })
  }

  const planTable = (tensor: StoredTensor) => {
    const [rows, width] = tensor.shape as [number, number]
    const pieces = Math.ceil(rows / Math.floor(pieceBytes / (4 * width)))
    const step = Math.ceil(rows / pieces)
    const table: VocabularyTable = []
    for (let start = 0; start < rows; start += step) {
      const end = Math.min(start + step, rows)
      plan(tensor, start * width, end * width, (floats) => (table[start / step] = weight(floats, [end - start, width])))
    }
    return table
  }

  // As in transformers, a stored head that differs from the embedding is used even when the config ties the two.
  const shared = layout.head === layout.embedding || (tied && (await equal(layout.head, layout.embedding, work)))
  const embedding = planTable(layout.embedding)
  const head = shared ? embedding : planTable(layout.head)
  const leaves = new Map<Source, Leaf>()
  for (const [tensor, sources] of layout.body) {
    plan(tensor, 0, elementCount(tensor.shape), (floats) => {
      for (const source of sources) leaves.set(source, weight(extract(floats, source), source.shape))
    })
  }

  work.report({ ...progress })
  const reader = async () => {
    for (let read; (read = reads.shift());) await read()
  }
  await Promise.all(Array.from({ length: READERS }, reader)).finally(() => (reads.length = 0))
  return {
    ...withLeaves<Pick<Weights, 'positions' | 'blocks' | 'finalNorm'>>({ positions, blocks, finalNorm }, leaves),
    embedding,
    head,
    ...(layout.headBias && { headBias: weight(await readFloats(layout.headBias), layout.headBias.shape) }),
  }
}

function extract(stored: Float32Array, { options: { third, offset } }: Source): Float32Array {
  if (offset) return stored.map((value) => value + offset)
  if (!third) return stored
  const part = new Float32Array(stored.length / 3)
  const run = part.length / third.groups
  for (let group = 0; group < third.groups; group++) {
    const start = (3 * group + third.index) * run
    part.set(stored.subarray(start, start + run), group * run)
  }
  return part
}

async function equal(a: StoredTensor, b: StoredTensor, work: Work): Promise<boolean> {
  const length = elementCount(a.shape)
  for (let start = 0; start < length; start += COMPARED_AT_ONCE) {
    work.signal.throwIfAborted()
    const end = Math.min(start + COMPARED_AT_ONCE, length)
    const [first, second] = await Promise.all([readFloats(a, start, end), readFloats(b, start, end)])
    if (!Buffer.from(first.buffer).equals(Buffer.from(second.buffer))) return false
  }
  return true
}

function withLeaves<Part>(sources: Sources<Part>, leaves: Map<Source, Leaf>): Part {
  const replace = (part: unknown): unknown => {
    if (part instanceof Source) return leaves.get(part)
    if (Array.isArray(part)) return part.map(replace)
    if (typeof part !== 'object' || !part) return part
    return Object.fromEntries(Object.entries(part).map(([key, value]) => [key, replace(value)]))
  }
  return replace(sources) as Part
}
