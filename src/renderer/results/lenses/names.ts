import type { LaneKind, Verdict } from '@shared/results'
import { randomFamilies, type RandomFamily } from '@shared/transports'

const laneKinds: Record<LaneKind, string> = {
  logit: 'Logit',
  jacobian: 'Jacobian',
  tuned: 'Tuned',
  'random-j': 'Random-J',
}

/** A second lane of one kind has a name of its own, which it keeps. */
export const laneTitle = ({ name, kind }: { name: string; kind: LaneKind }) => name.replace(kind, laneKinds[kind])

export const verdictTitles: Record<Verdict, string> = {
  adds: 'Adds',
  comparable: 'Comparable',
  worse: 'Worse',
  'not-shown': 'Not shown',
}

export const familyKeeps = (family: RandomFamily) => `${family}, which keeps ${randomFamilies[family]}`

export const standingTitle = ({ prespecified }: { prespecified: boolean }) =>
  prespecified ? 'prespecified' : 'exploratory'
