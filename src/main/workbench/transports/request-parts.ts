import { join } from 'node:path'
import type { WholeOrder } from '@shared/project'
import { readCorpus } from '../../prompts/corpus'
import { contentId } from '../../store/content-id'
import type { Project } from '../project'

/** The transports and the corpus of an order's request. */
export async function transportParts(project: Project, order: WholeOrder, corpusPath: string | null) {
  const { store } = project
  if ('transports' in order) return { transports: order.transports.map((id) => store.transports.locate(id)) }
  if (order.kind !== 'fit') return {}

  const corpus = await readCorpus(corpusPath, order.sequences)
  const { bos } = store.settings.get()
  // Fits that start alike share a file, beside which a cancelled one left its checkpoint for the next to find.
  const key = contentId([
    order.transport,
    project.model().fingerprint,
    bos,
    order.tokens,
    order.skipFirst,
    corpus.texts[0],
  ])
  return {
    corpus,
    extend: order.extend && store.transports.locate(order.extend),
    out: join(store.folder, 'fits', `${key.slice(0, 16)}.safetensors`),
  }
}
