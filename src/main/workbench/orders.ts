import { join } from 'node:path'
import { orderSchema, type Order } from '@shared/project'
import { runRequestSchema, type RunRequest } from '@shared/requests'
import { readCorpus } from '../prompts/corpus'
import { contentId } from '../store/content-id'
import type { Project } from './project'

/** Fill an order in from the project. `corpusPath` is a fit's corpus, or null for the built-in one. */
export async function requestFor(
  project: Project,
  given: Order,
  corpusPath: string | null = null,
): Promise<RunRequest> {
  const { store } = project
  const order = orderSchema.parse(given)
  const model = project.model()
  const { device, bos } = store.settings.get()
  const request: Record<string, unknown> = { ...order, model: model.source, device, bos }

  if ('prompts' in order) request.prompts = store.promptSets.get(order.prompts)
  if ('transports' in order) request.transports = order.transports.map((id) => store.transports.locate(id))
  if ('circuits' in order) request.circuits = order.circuits.map((id) => project.circuit(id))
  if (order.kind === 'fit') {
    const corpus = await readCorpus(corpusPath, order.sequences)
    // The same fit gets the same file, so asking for it again finds the checkpoint that a cancelled one left.
    const key = contentId([order.transport, model.fingerprint, bos, order.tokens, order.skipFirst, corpus.texts])
    Object.assign(request, { corpus, out: join(store.folder, 'fits', `${key.slice(0, 16)}.safetensors`) })
  }
  return runRequestSchema.parse(request)
}
