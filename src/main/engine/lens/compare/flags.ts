import type { Flag, RankedLane } from '@shared/results'
import type { TokenizedPrompt } from '../../../prompts/tokenize'
import { containsProbe, type Control } from './controls'
import type { Tallies } from './search-rule'

/** @param output the search of the model's own output */
export function promptFlags(
  prompts: readonly TokenizedPrompt[],
  controls: readonly Control[],
  output: Tallies,
  lanes: readonly RankedLane[],
): Flag[] {
  const counted = (code: string, count: number, rest: string) =>
    count > 0 && { code, message: `In ${count} of ${prompts.length} prompts ${rest}` }
  const flags: (Flag | false)[] = [
    !lanes.some(({ gain }) => gain.low !== null && gain.low > 0) && {
      code: 'no-signal',
      message:
        "Neither the logit lane's gain nor a fitted lane's has an interval above zero, so no lens is shown to find these probes at all.",
    },
    counted(
      'probe-in-prompt',
      prompts.filter((prompt) => containsProbe(prompt.clean, prompt.text, prompt)).length,
      'a probe occurs in the prompt itself, so a gain may only be a copy of it.',
    ),
    counted(
      'probe-in-control',
      controls.filter(({ tokens, text }, index) => containsProbe(tokens, text, prompts[index]!)).length,
      'a probe occurs in the control, which should not evoke it.',
    ),
    counted(
      'probe-in-output',
      output.filter(({ prompt }) => prompt[0]!.best <= 10).length,
      "a probe is in the model's own top ten, so a gain may only foretell the output.",
    ),
  ]
  return flags.filter((flag) => flag !== false)
}

export function protocolFlags(follows: string | undefined, hash: string): Flag[] {
  if (follows === undefined || follows === hash) return []
  const message =
    `This run has another model or other transports than the protocol ${follows.slice(0, 12)}, so it is a protocol of ` +
    `its own (${hash.slice(0, 12)}). Token ids and labelled positions in its rows hold only for the same tokenizer.`
  return [{ code: 'protocol-changed', message }]
}
