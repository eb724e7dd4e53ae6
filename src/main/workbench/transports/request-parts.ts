import type { WholeOrder } from '@shared/project'
import { readCorpus } from '../../prompts/corpus'
import type { Project } from '../project'

/** The transports and the corpus of an order's request. */
export async function transportParts(project: Project, order: WholeOrder, corpusPath: string | null) {
  const { store } = project
  if ('transports' in order) return { transports: order.transports.map((id) => store.transports.locate(id)) }
  if (order.kind !== 'fit') return {}

  const extend = order.extend && store.transports.locate(order.extend)
  // The project chooses the file when the fit starts.
  return { corpus: await readCorpus(corpusPath, order.sequences), extend, out: store.folder }
}
