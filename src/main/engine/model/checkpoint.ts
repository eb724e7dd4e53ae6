import { join } from 'node:path'
import { InputError } from '@shared/failure'
import type { ModelInfo } from '@shared/models'
import type { Work } from '@shared/progress'
import type { Tokenizer } from '../../prompts/tokenizer'
import type { Architecture } from './architecture'
import { familyName } from './families'
import { fileStamp } from './files'
import { fingerprint } from './fingerprint'
import { ADAPTER_FILE, CONFIG_FILE, readConfig, readLayout } from './layout'
import { loadWeights } from './load-weights'
import { locate } from './locate'
import { openTokenizer, TOKENIZER_CONFIG_FILE, TOKENIZER_FILE } from './tokenizer'
import { INDEX_FILE, SINGLE_FILE } from './weight-files'
import type { Weights } from './weights'

export interface Checkpoint {
  info: ModelInfo
  architecture: Architecture
  tokenizer: Tokenizer
  loadWeights(work: Work): Promise<Weights>
  /** A cheap check that its files have not changed since it was opened. */
  isCurrent(): Promise<boolean>
}

const NAMED_FILES = [CONFIG_FILE, TOKENIZER_FILE, TOKENIZER_CONFIG_FILE, SINGLE_FILE, INDEX_FILE, ADAPTER_FILE]

/** Finds or downloads a model, and checks all of it but the weights' values. */
export async function openCheckpoint(request: string, work: Work): Promise<Checkpoint> {
  const { source, folder, commit, isCurrent: isCurrentPlace } = await locate(request, work)
  const namedUnchanged = await watch(NAMED_FILES.map((name) => join(folder, name)))
  const config = await readConfig(folder)
  const layout = await readLayout(folder, config)
  const weightsUnchanged = await watch(layout.weightPaths)
  const { architecture } = layout.description
  const tokenizer = await openTokenizer(folder, config, architecture)
  const family = familyName(config)
  return {
    info: {
      source,
      commit,
      fingerprint: await fingerprint(family, layout, work),
      family,
      layers: architecture.attention.length,
      heads: architecture.heads,
      width: architecture.width,
      vocabulary: architecture.vocabulary,
      context: architecture.context,
      parameters: layout.parameters,
      bos: tokenizer.bos === null ? null : tokenizer.token(tokenizer.bos),
    },
    architecture,
    tokenizer,
    loadWeights: (loading) =>
      loadWeights(layout, loading).finally(async () => {
        if (await weightsUnchanged()) return
        throw new InputError(`The weights in ${folder} changed after they were opened. Try again once they are saved.`)
      }),
    isCurrent: async () => (await isCurrentPlace()) && (await namedUnchanged()) && weightsUnchanged(),
  }
}

async function watch(paths: string[]): Promise<() => Promise<boolean>> {
  const stamps = async () => (await Promise.all(paths.map(fileStamp))).join()
  const before = await stamps()
  return async () => (await stamps()) === before
}
