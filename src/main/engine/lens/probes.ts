import type { Flag } from '@shared/results'
import { probeSpellings } from '../../prompts/encode'
import type { Tokenizer } from '../../prompts/tokenizer'

/** The probes that have a single-token spelling, and a flag for each of the others. */
export function trackable(tokenizer: Tokenizer, track: readonly (string | number)[]) {
  const asked = track.map((probe) => {
    const spellings = probeSpellings(tokenizer, probe)
    const text = typeof probe === 'number' && spellings.length > 0 ? tokenizer.token(probe).text : String(probe)
    return { probe, text, spellings }
  })
  const flags: Flag[] = asked
    .filter(({ spellings }) => spellings.length === 0)
    .map(({ text }) => ({
      code: 'probe-dropped',
      message: `"${text}" is not one token for this model, so it is not tracked.`,
    }))
  return { probes: asked.filter(({ spellings }) => spellings.length > 0), flags }
}
