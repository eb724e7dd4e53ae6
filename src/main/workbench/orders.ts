import { orderSchema, type Order } from '@shared/project'
import { runRequestSchema, type RunRequest } from '@shared/requests'
import { circuitParts } from './circuits/request-parts'
import { lensParts } from './lenses/request-parts'
import type { Project } from './project'
import { transportParts } from './transports/request-parts'

/** Fill an order in from the project. `corpusPath` is a fit's corpus, or null for the built-in one. */
export async function requestFor(
  project: Project,
  given: Order,
  corpusPath: string | null = null,
): Promise<RunRequest> {
  const order = orderSchema.parse(given)
  const { device, bos } = project.store.settings.get()
  return runRequestSchema.parse({
    ...order,
    model: project.model().source,
    device,
    bos,
    ...circuitParts(project.store, order),
    ...lensParts(project.store, order),
    ...(await transportParts(project, order, corpusPath)),
  })
}
