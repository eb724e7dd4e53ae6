import { InputError } from '@shared/failure'
import type { LibraryModel, ModelInfo } from '@shared/models'
import type { Work } from '@shared/progress'
import type { Engine } from './engine'

/** The very model that a project names, when it is not where it was: from the library, or else from the hub. */
export async function findModel(
  engine: Engine,
  wanted: ModelInfo,
  library: LibraryModel[],
  work: Work,
): Promise<ModelInfo> {
  const alike = library.filter(
    ({ family, memoryBytes, problem }) => !problem && family === wanted.family && memoryBytes === 4 * wanted.parameters,
  )
  const onHub = wanted.commit ? [wanted.source, `${wanted.source.split('@')[0]}@${wanted.commit}`] : []
  for (const model of [...alike.map(({ source }) => source), ...onHub]) {
    const found = await engine.call('describeModel', { model }, work)
    if (found.fingerprint === wanted.fingerprint) return found
  }
  throw new InputError(
    `${wanted.source} is not here, and no model in the library has its weights. The runs can still be read. ` +
      'To make more, add the folder that holds it in the Model view.',
  )
}
