import { computed } from 'vue'
import type { PatchGrid } from '@shared/results'
import { useSession } from '../../stores/session'

/** The sweep that is running, with its cells so far. */
export function useLiveGrid() {
  const session = useSession()
  return computed(() => {
    const job = session.jobs.find(({ progress }) => progress?.stage === 'Patching' && progress.partial)
    return job && { title: job.title, grid: job.progress!.partial as PatchGrid }
  })
}
