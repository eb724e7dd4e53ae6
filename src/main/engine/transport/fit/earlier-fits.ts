// The work that a Jacobian fit need not repeat: a checkpoint, or a finished fit that it extends.
import { InputError } from '@shared/failure'
import type { ModelInfo } from '@shared/models'
import type { About } from '../metadata'
import { readAbout } from '../stored'
import { modelName } from '../transport-file'
import { checkpointsBeside, refuseCheckpoint } from './checkpoint'
import { hashOf, settingsDifference, type FitSettings } from './sequences'

export interface Wanted {
  model: ModelInfo
  settings: FitSettings
  /** This shard's, or all. */
  texts: readonly string[]
}

const taken = ({ fit }: About) => fit!.sequences + fit!.skipped

/** Why this is not a fit on the first of the wanted texts, as the rest of a sentence. */
function obstacle(about: About, wanted: Wanted): string | null {
  const { model, fit } = about
  if (!model || !fit) return 'does not record how it was fitted'
  if (fit.training) return 'is a tuned lens'
  if (model.fingerprint !== wanted.model.fingerprint) return `was fitted on another model (${modelName(model)})`
  const difference = settingsDifference(fit, wanted.settings)
  if (difference) return `was fitted with ${difference}`
  const done = taken(about)
  if (done > wanted.texts.length) return `already covers ${done} sequences, and this fit has ${wanted.texts.length}`
  if (fit.corpus.hash === hashOf(wanted.texts.slice(0, done))) return null
  return `was fitted on ${done} sequences of ${fit.corpus.name} that are not the first ${done} of this fit`
}

/** The furthest comes first. */
export async function earlierFits(out: string, extend: string | undefined, wanted: Wanted) {
  const found: { path: string; done: number; isCheckpoint: boolean }[] = []
  if (extend !== undefined) {
    const about = await readAbout(extend)
    const cause = obstacle(about, wanted)
    if (cause) {
      throw new InputError(
        `${extend} cannot be extended: it ${cause}. Extend a Jacobian that Lensbench fitted, with the same model, ` +
          'settings and corpus, and more sequences.',
      )
    }
    found.push({ path: extend, done: taken(about), isCheckpoint: false })
  }
  for (const path of await checkpointsBeside(out)) {
    const about = await readAbout(path).catch(refuseCheckpoint(path))
    if (!obstacle(about, wanted)) found.push({ path, done: taken(about), isCheckpoint: true })
  }
  return found.sort((a, b) => b.done - a.done)
}
