import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch } from 'vue'
import type { ProjectCommand } from '@shared/commands'
import { toFailure } from '@shared/failure'
import type { WorkbenchState } from '@shared/project'
import type { Job } from '@shared/runs'
import type { ViewName } from '@shared/views'
import { call, listen } from '../bridge'

/** The workbench's state as the main process last told it, and where the user is. */
export const useSession = defineStore('session', () => {
  const state = shallowRef<WorkbenchState | null>(null)
  const jobs = shallowRef<Job[]>([])
  const view = ref<ViewName>('start')
  const error = ref<string | null>(null)
  const saved = ref<string | null>(null)

  const project = computed(() => state.value?.project ?? null)
  const model = computed(() => project.value?.settings.model ?? null)
  const otherProjects = computed(
    () => state.value?.recentProjects.filter(({ folder }) => folder !== project.value?.folder) ?? [],
  )
  const pendingJobs = computed(() => jobs.value.filter(({ state }) => state !== 'failed'))

  function go(to: ViewName): void {
    view.value = project.value ? to : 'start'
    error.value = saved.value = null
  }

  /** Do what the user asked. A failure is shown, and gives undefined. */
  async function attempt<Result>(action: () => Promise<Result>): Promise<Result | undefined> {
    error.value = saved.value = null
    try {
      return await action()
    } catch (thrown) {
      const { kind, message } = toFailure(thrown)
      if (kind !== 'cancelled') error.value = message
    }
  }

  /** Do what may write a file, and say so if it did. */
  async function attemptSave(action: () => unknown): Promise<void> {
    const path = await attempt(async () => action())
    if (typeof path === 'string') saved.value = path
  }

  const command = (name: ProjectCommand) => attemptSave(() => call(name))

  watch(
    () => project.value?.folder,
    () => go(model.value ? 'lenses' : 'models'),
    { flush: 'sync' },
  )

  listen((notice) => {
    if (notice.kind === 'state') state.value = notice.state
    else if (notice.kind === 'jobs') jobs.value = notice.jobs
    else if (notice.kind === 'view') go(notice.view)
    else if (notice.kind === 'command') void command(notice.command)
  })
  void attempt(async () => ({ state: state.value, jobs: jobs.value } = await call('snapshot')))

  return {
    state,
    jobs,
    view,
    error,
    saved,
    project,
    model,
    otherProjects,
    pendingJobs,
    go,
    attempt,
    attemptSave,
    command,
  }
})
