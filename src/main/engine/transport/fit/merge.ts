import { InputError } from '@shared/failure'
import type { Work } from '@shared/progress'
import type { MergeResult } from '@shared/results'
import { range } from '../../tensor/shape'
import { readAbout, readStored, writeTransport } from '../stored'
import { modelName } from '../transport-file'
import { findingsOf } from './findings'
import { JacobianMean } from './jacobian-mean'
import { settingsDifference } from './sequences'

async function readShard(path: string) {
  const { model, fit } = await readAbout(path)
  if (!model || !fit?.shard) {
    throw new InputError(
      `${path} is not a shard, so its sequences may overlap the others'. ` +
        'Merge only what "fit jacobian --shard I/N" wrote; to add sequences to a whole fit, use --extend.',
    )
  }
  const { index, count, whole } = fit.shard
  const [done, share] = [fit.sequences + fit.skipped, Math.ceil((whole.sequences - index + 1) / count)]
  if (done >= share) return { path, model, fit, ...fit.shard }
  throw new InputError(
    `${path} has only ${done} of its shard's ${share} sequences. Run its command again to finish it.`,
  )
}
type ShardFile = Awaited<ReturnType<typeof readShard>>

/** How a shard differs from another, as the rest of a sentence. */
function difference(own: ShardFile, other: ShardFile): string | null {
  if (own.model.fingerprint !== other.model.fingerprint)
    return `another model (${modelName(own.model)}, not ${modelName(other.model)})`
  if (own.count !== other.count) return `${own.count} shards, not ${other.count}, so their sequences may overlap`
  if (own.whole.sequences !== other.whole.sequences)
    return `${own.whole.sequences} sequences in all, not ${other.whole.sequences}`
  if (own.whole.hash !== other.whole.hash) return `another corpus (other texts, in ${own.fit.corpus.name})`
  return settingsDifference(own.fit, other.fit)
}

function requireWhole(shards: ShardFile[]): void {
  const first = shards[0]!
  for (const shard of shards) {
    const cause = difference(shard, first)
    if (cause) {
      throw new InputError(
        `${shard.path} does not belong with ${first.path}: it was fitted with ${cause}. ` +
          'Fit every shard with the same command, but for the I of --shard I/N and --out.',
      )
    }
  }
  const byIndex = Map.groupBy(shards, ({ index }) => index)
  for (const [index, [one, another]] of byIndex) {
    if (!another) continue
    throw new InputError(
      `${one!.path} and ${another.path} overlap: both are shard ${index}/${first.count}. Give each shard once.`,
    )
  }
  const missing = range(1, first.count + 1).filter((index) => !byIndex.has(index))
  if (missing.length === 0) return
  throw new InputError(
    `Missing ${missing.length === 1 ? 'shard' : 'shards'}: ${missing.map((index) => `${index}/${first.count}`).join(', ')}. ` +
      'Fit what is missing with --shard, and merge again.',
  )
}

/** The whole fit from all its shards, each weighed by the sequences that it used. */
export async function mergeShards(paths: readonly string[], out: string, work: Work): Promise<MergeResult> {
  const shards: ShardFile[] = []
  for (const path of paths) shards.push(await readShard(path))
  requireWhole(shards)
  // In one order, so that the file's hash does not depend on the order of the arguments.
  shards.sort((a, b) => a.index - b.index)

  let mean: JacobianMean | undefined
  for (const [done, { path }] of shards.entries()) {
    work.signal.throwIfAborted()
    work.report({ stage: 'Merging the shards', done, total: shards.length, unit: 'steps' })
    const stored = await readStored(path)
    mean ??= new JacobianMean(stored.maps.size, stored.width)
    mean.addFit(stored)
  }
  const { model, fit, whole } = shards[0]!
  const merged = {
    ...fit,
    corpus: { name: fit.corpus.name, hash: whole.hash },
    sequences: mean!.count,
    skipped: whole.sequences - mean!.count,
    halves: mean!.halves(),
    shard: undefined,
  }
  return findingsOf(await writeTransport(out, mean!.maps, { model, fit: merged }))
}
