import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

export interface MockModel {
  folder: string
  /** Replace the folder's files or add to them; null takes one away. */
  files?: Record<string, string | Buffer | null>
  /** The one token that may read it. */
  gatedBy?: string
}

export interface MockRequest {
  server: 'hub' | 'storage'
  method: string
  file: string
  authorization?: string
  range?: string
}

/** These hold for weight files, but for `headers`. */
export interface Faults {
  /** Close the connection after this many bytes of each answer. */
  dropAfter?: number
  /** Send this many bytes, and then nothing. */
  stallAfter?: number
  /** Pause between pieces of 16 KiB. */
  pauseMs?: number
  corrupt?: boolean
  ignoreRange?: boolean
  status?: number
  /** Replace the hub's own. */
  headers?: Record<string, string>
}

const digest = (kind: string, ...parts: (string | Buffer)[]) =>
  parts.reduce((hash, part) => hash.update(part), createHash(kind)).digest('hex')

/**
 * A hub on the loopback interface, for `HF_ENDPOINT`. Models are keyed by `id` or `id@revision`. Like the real one, it
 * redirects small files within itself, and weights to a storage server at another origin.
 */
export async function startMockHub(models: Record<string, MockModel>) {
  const requests: MockRequest[] = []
  const faults: Faults = {}
  const stored = new Map<string, Buffer>()
  const revisions = Object.entries(models).map(([key, model]) => {
    const [id, revision = 'main'] = key.split('@')
    const inFolder = readdirSync(model.folder).map((name) => [name, readFileSync(join(model.folder, name))])
    const files: MockModel['files'] & object = { ...Object.fromEntries(inFolder), ...model.files }
    return { ...model, id, revision, commit: digest('sha1', key), files }
  })
  const log = (server: MockRequest['server'], { method, url, headers: { authorization, range } }: IncomingMessage) =>
    requests.push({ server, method: method!, file: url!.split('/').at(-1)!, authorization, range })

  const storage = await listen((request, response) => {
    log('storage', request)
    void send(stored.get(request.url!.split('/')[1]!)!, request, response, faults)
  })

  const hub = await listen((request, response) => {
    log('hub', request)
    const refuse = (status: number, code: string) => void response.writeHead(status, { 'x-error-code': code }).end()
    const path = /^(\/api\/resolve-cache)?\/(.+)\/resolve\/([^/]+)\/(.+)$/.exec(request.url!) ?? []
    const [, redirected, id, revision, name] = path.map((part = '') => decodeURIComponent(part))
    if (!revisions.some((each) => each.id === id)) return refuse(401, 'RepoNotFound')
    const model = revisions.find((each) => each.id === id && [each.revision, each.commit].includes(revision!))
    if (!model) return refuse(404, 'RevisionNotFound')
    const { authorization } = request.headers
    if (model.gatedBy && authorization !== `Bearer ${model.gatedBy}`)
      return refuse(authorization ? 403 : 401, 'GatedRepo')
    response.setHeader('x-repo-commit', model.commit)
    const content = model.files[name!]
    if (!content) return refuse(404, 'EntryNotFound')

    const bytes = Buffer.from(content)
    const large = name!.endsWith('.safetensors')
    const hash = large ? digest('sha256', bytes) : digest('sha1', `blob ${bytes.length}\0`, bytes)
    if (redirected) return void send(bytes, request, response.setHeader('etag', `"${hash}"`), {})
    stored.set(hash, bytes)
    const headers = large
      ? { location: `${storage.url}/${hash}/${name}`, 'x-linked-size': bytes.length }
      : { location: `/api/resolve-cache${request.url}` }
    response.writeHead(large ? 302 : 307, { ...headers, 'x-linked-etag': `"${hash}"`, ...faults.headers }).end()
  })

  return {
    url: hub.url,
    requests,
    faults,
    commitOf: (key: string) => digest('sha1', key),
    close: async () => void (await Promise.all([hub.close(), storage.close()])),
  }
}

export type MockHub = Awaited<ReturnType<typeof startMockHub>>

async function send(whole: Buffer, request: IncomingMessage, response: ServerResponse, faults: Faults) {
  if (faults.status) return void response.writeHead(faults.status).end()
  const start = faults.ignoreRange ? 0 : Number(/^bytes=(\d+)-$/.exec(request.headers.range ?? '')?.[1] ?? 0)
  const bytes = Buffer.from(whole.subarray(start))
  if (faults.corrupt) bytes[bytes.length - 1]! ^= 1
  if (start) response.setHeader('content-range', `bytes ${start}-${whole.length - 1}/${whole.length}`)
  response.writeHead(start ? 206 : 200, { 'content-length': bytes.length })
  if (request.method === 'HEAD') return void response.end()
  const sent = bytes.subarray(0, faults.dropAfter ?? faults.stallAfter)
  for (let at = 0; at < sent.length && !response.destroyed; at += 2 ** 14) {
    response.write(sent.subarray(at, at + 2 ** 14))
    if (faults.pauseMs) await sleep(faults.pauseMs)
  }
  if (sent.length === bytes.length) response.end()
  else if (faults.dropAfter !== undefined) await sleep(50).then(() => response.destroy())
}

async function listen(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1')
  await once(server, 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  }
}
