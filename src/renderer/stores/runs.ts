import { defineStore } from 'pinia'
import { computed, shallowRef, watch } from 'vue'
import type { Order } from '@shared/project'
import type { RunKind } from '@shared/requests'
import type { Run, RunSummary } from '@shared/runs'
import { call } from '../bridge'
import { displayOf } from '../results/kinds'
import { useAnswer } from './answer'
import { useChoice } from './choice'
import { useSession } from './session'

export const useRuns = defineStore('runs', () => {
  const session = useSession()
  /** A stored run's request and result never change. */
  const loaded = new Map<number, RunSummary>()
  /** The run that the user has just opened, until its view takes it. */
  const opened = shallowRef<Run | null>(null)
  watch(
    () => session.project?.folder,
    () => loaded.clear(),
    { flush: 'sync' },
  )

  // Except for a comparison's list of the others.
  watch(
    () => session.project?.runs.length,
    () => loaded.forEach(({ id, kind }) => kind === 'compare' && loaded.delete(id)),
    { flush: 'sync' },
  )

  async function load<Kind extends RunKind>(id: number): Promise<Run<Kind>> {
    if (!loaded.has(id)) loaded.set(id, await call('getRun', id))
    return loaded.get(id) as Run<Kind>
  }

  /** The first of these runs that passes the test. Only as many are loaded as it takes. */
  async function find<Kind extends RunKind>(among: RunSummary[], test: (run: Run<Kind>) => boolean) {
    for (const { id } of among) {
      const run = await load<Kind>(id)
      if (test(run)) return run
    }
    return null
  }

  const open = ({ id, kind }: RunSummary) =>
    session.attempt(async () => {
      opened.value = await load(id)
      session.go(displayOf(kind)?.view ?? 'report')
    })

  const queue = (order: Order) => session.attempt(() => call('queue', order))

  return { opened, load, find, open, queue }
})

/** Have a view show each run of its kind that is opened from elsewhere. */
export function onRunOpened<Kind extends RunKind>(kind: Kind, show: (run: Run<Kind>) => void): void {
  const runs = useRuns()
  watch(
    () => runs.opened,
    (run) => {
      if (run?.kind !== kind) return
      show(run as RunSummary as Run<Kind>)
      runs.opened = null
    },
    { immediate: true },
  )
}

export function useRunsOf(...kinds: RunKind[]) {
  const session = useSession()
  return computed(() => session.project?.runs.filter((run) => kinds.includes(run.kind)) ?? [])
}

/** The run that a view shows: the newest of its kinds, until the user picks another. */
export function useShownRun<Kind extends RunKind>(...kinds: Kind[]) {
  const runs = useRuns()
  const summaries = useRunsOf(...kinds)
  const { id } = useChoice(() => summaries.value)
  for (const kind of kinds) onRunOpened(kind, (run) => (id.value = run.id))
  const { answer: run, error } = useAnswer(id, (id) => (id === undefined ? null : runs.load<Kind>(id)))
  return { summaries, id, run, error }
}
