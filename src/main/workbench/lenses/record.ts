// The project's record of what was saved and what was seen, in which order. Only it can make a comparison prespecified.
import { unrecorded, type Protocol, type Standing } from '@shared/protocols'
import type { PromptSet } from '@shared/prompts'
import type { RunRequest } from '@shared/requests'
import type { Run } from '@shared/runs'
import type { Store } from '../../store/store'
import type { NewRun } from '../perform'

const textsIn = ({ rows }: PromptSet) => rows.map(({ clean }) => clean)

function promptsOf(request: RunRequest): string[] {
  if (request.kind === 'lens') return [request.prompt]
  const input = request.kind === 'intervene' ? request.input : 'prompts' in request ? request.prompts : null
  return typeof input === 'string' ? [input] : input ? textsIn(input) : []
}

export function saveProtocol(store: Store, protocol: Protocol, id: string): Standing {
  const { prompts, ...rest } = protocol
  return store.write(() => {
    const seen = store.seenPrompts.count(protocol.model.fingerprint, textsIn(prompts))
    const savedAt = new Date().toISOString()
    const reason =
      seen === 0
        ? `It was saved at ${savedAt}, before the project had any result on this model and these prompts.`
        : `When it was saved, the project had already read ${seen} of these prompts on this model.`
    const standing = { prespecified: seen === 0, savedAt, reason }
    store.protocols.add(
      { ...rest, id, name: prompts.name, prompts: store.promptSets.add(prompts).id, standing },
      protocol,
    )
    return store.protocols.standing(id)!
  })
}

/** Give a comparison the standing that its protocol had in this project when the run began. */
export function fillStanding(store: Store, run: NewRun): void {
  if (run.kind !== 'compare') return
  const saved = store.protocols.standing(run.result.protocol.hash)
  const standing = saved && saved.savedAt! <= run.startedAt ? saved : unrecorded
  Object.assign(run.result, { standing, prespecified: standing.prespecified })
}

/** Call it in the transaction that stores the run. */
export function recordPrompts(store: Store, id: number, { request, fingerprint }: NewRun): void {
  store.seenPrompts.add(fingerprint, promptsOf(request))
  if (request.kind === 'compare') store.seenPrompts.addComparison(id, promptsOf(request))
  if (request.kind === 'intervene' && typeof request.input !== 'string') store.promptSets.add(request.input)
}

export const withOthers = (store: Store, run: Run): Run =>
  run.kind === 'compare'
    ? { ...run, result: { ...run.result, others: store.seenPrompts.comparisonsLike(run.id) } }
    : run
