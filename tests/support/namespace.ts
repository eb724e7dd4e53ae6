import { spawnSync } from 'node:child_process'

/** Whether Linux lets a test have mounts and a network of its own, without being root. */
export const hasNamespaces = spawnSync('unshare', ['-rmn', 'mount', '-t', 'tmpfs', 'none', '/mnt']).status === 0
