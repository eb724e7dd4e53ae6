// A stored request names the project's own files by relative path, so that the project can move.
import { isAbsolute, relative, resolve, sep } from 'node:path'
import type { RunRequest } from '@shared/requests'

function withPaths(request: RunRequest, change: (path: string) => string): RunRequest {
  if (request.kind === 'fit')
    return { ...request, out: change(request.out), extend: request.extend && change(request.extend) }
  return 'transports' in request ? { ...request, transports: request.transports.map(change) } : request
}

export function relativeIfInside(folder: string, path: string): string {
  const steps = relative(folder, path)
  return isAbsolute(steps) || steps.split(sep)[0] === '..' ? path : steps.replaceAll(sep, '/')
}

export const toPortable = (request: RunRequest, folder: string): string =>
  JSON.stringify(withPaths(request, (path) => relativeIfInside(folder, path)))

export const fromPortable = (json: string, folder: string): RunRequest =>
  withPaths(JSON.parse(json), (path) => resolve(folder, path))
