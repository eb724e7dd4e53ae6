import { homedir } from 'node:os'
import { join } from 'node:path'

/** The user's own model cache, and the hub. */
export const online = {
  HF_HUB_CACHE: process.env.HF_HUB_CACHE ?? join(process.env.HF_HOME ?? join(homedir(), '.cache/huggingface'), 'hub'),
  HF_HUB_OFFLINE: '',
}
