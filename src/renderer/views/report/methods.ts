// The report's methods, written from what its runs really did. docs/methods.md is the whole account.
import type { RunKind } from '@shared/requests'
import type { Run } from '@shared/runs'
import { randomFamilies } from '@shared/transports'

interface Method {
  heading: string
  text: string
}

const ablations = {
  resample: 'Resample ablation puts in each activation’s value from the row’s corrupt prompt.',
  mean: 'Mean ablation puts in each activation’s mean, position by position, over the corrupt prompts of the same template and length.',
  zero: 'Zero ablation puts in zero.',
}

const distinct = <Item>(items: Item[]) => [...new Set(items)]

export function methodsOf(runs: readonly Run[]): Method[] {
  const uses = (...kinds: RunKind[]) => runs.some(({ kind }) => kinds.includes(kind))
  const lanes = runs.flatMap(({ result }): object[] =>
    'lanes' in result ? result.lanes : 'transport' in result ? [result] : [],
  )
  const hasTransport = (kind: string) =>
    lanes.some((lane) => 'transport' in lane && (lane.transport as { kind: string } | undefined)?.kind === kind)
  const families = distinct(
    lanes.flatMap((lane) => ('family' in lane && lane.family) || []),
  ) as (keyof typeof randomFamilies)[]
  const ablated = distinct(runs.flatMap(({ result }) => ('ablation' in result ? [result.ablation] : [])))

  const methods: [heading: string, ...sentences: (string | false)[]][] = [
    [
      'Lenses',
      uses('lens', 'compare', 'intervene') &&
        'Every lane scores the residual stream that leaves a block with the model’s own final norm and head, after its transport; the logit lens has none. A token’s rank counts all tokens that score at least as high.',
      hasTransport('jacobian') &&
        'A Jacobian transport is the derivative of the last block’s output with respect to that stream, summed over later positions and averaged over positions and sequences.',
      hasTransport('tuned') && 'A tuned lens is an affine map trained to lower the KL from the model’s output.',
    ],
    ['Random-J', ...families.map((family) => `The family ${family} keeps ${randomFamilies[family]}.`)],
    [
      'Comparison',
      uses('compare') &&
        'A lane’s gain is log₂ of the probe’s rank on a control over its rank on the prompt. The contrast is a fitted lane’s gain less the logit lane’s. The shifted contrast is against the logit lane plus the fitted lane’s mean shift of each token’s score. The verdict is “adds” only if both are clearly positive and the lane beats at least 95% of its random draws, and “comparable” if the contrast’s interval lies within the margin. The p-values are from sign-flip tests, and are held to 0.05 over the number of fitted lanes.',
    ],
    [
      'Interventions',
      uses('intervene') &&
        'A token’s direction is its row of the head, with the final norm’s gain, pulled back through the lane’s map. The logit lens’s direction and random ones of the same norm are always tried beside it.',
    ],
    [
      'Circuits',
      uses('check', 'patch', 'attribute', 'recover', 'ablate', 'discover') &&
        'Δ is the best answer’s logit less the strongest distractor’s, at the last position, as a mean over prompts.',
      uses('patch') &&
        'Patching moves one activation between the clean and the corrupt run, and gives the change as a share of the difference between the two.',
      uses('attribute') && 'Direct attribution splits Δ over components, with the final norm’s scale frozen.',
      ablated.length > 0 &&
        'R is Δ with all but the circuit ablated, over the whole model’s Δ. Circuits are ranked by gap, the mean over templates of the distance between those two, as a share of the whole model’s.',
      ...ablated.map((ablation) => ablations[ablation]),
      uses('discover') &&
        'A discovered circuit is scored on prompts that it was not found on, unless it is marked in-sample.',
    ],
    [
      'Intervals',
      runs.some(({ result }) => 'resampling' in result) &&
        'Intervals are 95% paired percentile bootstraps from 10,000 seeded resamples, widened for few units (Hesterberg’s expanded interval). Whole templates are resampled where there are ten or more. Otherwise prompts are, and the result holds for those templates only.',
    ],
  ]
  return methods
    .map(([heading, ...sentences]) => ({ heading, text: sentences.filter(Boolean).join(' ') }))
    .filter(({ text }) => text)
}

const limits: [kinds: RunKind[], limit: string][] = [
  [
    ['lens', 'compare'],
    'A readout says how the final norm and head score a state. It does not show that the model will say that token, has a feature for it, or uses it. A middle layer’s probabilities are not calibrated.',
  ],
  [
    ['compare'],
    'A difference between lanes shows sensitivity to the transport, not cause. Intervals leave out a fit’s own sampling error, and a lane’s place among random draws is not a p-value.',
  ],
  [['fit'], 'A transport describes the model on its corpus, and may differ on other text.'],
  [
    ['intervene'],
    'An edit’s effect shows that the direction can move the output, not that the model uses it unedited.',
  ],
  [
    ['patch', 'attribute'],
    'Patching and attribution show what carries the difference on these prompts, one site at a time. Effects need not add up, and other parts may make up for a missing one.',
  ],
  [
    ['recover', 'ablate', 'discover'],
    'Recovery does not show that a circuit is minimal or interpretable, nor that it matches the model on other tokens or prompts. It depends on the ablation.',
  ],
]

export const limitsOf = (runs: readonly Run[]): string[] =>
  limits.filter(([kinds]) => runs.some(({ kind }) => kinds.includes(kind))).map(([, limit]) => limit)
