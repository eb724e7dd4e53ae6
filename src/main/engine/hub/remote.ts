import { InputError } from '@shared/failure'
import { isCommit, type ModelId } from './model-id'
import { accessToken, endpoint } from './settings'

export interface RemoteFile extends ModelId {
  name: string
  commit: string
  /** SHA-256 for a large file, git's SHA-1 for a small one. */
  hash: string
  size: number | null
}

/** A failure that may pass by itself. */
export class ConnectionError extends InputError {}

const MAX_REDIRECTS = 10

/** Null where the revision is there, and the file is not. */
export async function findFile(id: ModelId, name: string, signal: AbortSignal): Promise<RemoteFile | null> {
  let commit, hash, size
  // The hub describes a large file in its redirect; whatever lies beyond knows it under another hash.
  for await (const response of hops(id, name, 'HEAD', {}, signal)) {
    const header = (key: string) => response.headers.get(key)
    if (response.status === 404 && [null, 'EntryNotFound'].includes(header('x-error-code'))) return null
    if (response.status >= 400) throw await refusal(id, name, response)
    commit ??= header('x-repo-commit')
    hash ??= header('x-linked-etag') ?? (response.ok ? header('etag') : null)
    size ??= header('x-linked-size') ?? (response.ok ? header('content-length') : null)
    if (commit && hash && size) break
  }
  // Both become names in the cache.
  hash = /^(?:W\/)?"?([0-9a-f]{64}|[0-9a-f]{40})"?$/.exec(hash ?? '')?.[1]
  if (!hash || !commit || !isCommit(commit)) {
    throw new InputError(
      `${endpoint().host} gave no valid commit and hash for ${name} of ${id.repository}. ` +
        'Check that HF_ENDPOINT names a Hugging Face hub, and that no proxy answers in its place.',
    )
  }
  return { ...id, name, commit, hash, size: size && /^\d+$/.test(size) ? Number(size) : null }
}

/** Asks for the bytes from `wanted` on. A server may send them all, so `start` says where the body begins. */
export async function openFile(file: RemoteFile, wanted: number, signal: AbortSignal) {
  const pinned = { ...file, revision: file.commit }
  for await (const response of hops(pinned, file.name, 'GET', wanted ? { range: `bytes=${wanted}-` } : {}, signal)) {
    const partial = response.status === 206
    if (response.status === 200 || (partial && response.headers.get('content-range')?.startsWith(`bytes ${wanted}-`))) {
      return { start: partial ? wanted : 0, body: chunks(response, signal) }
    }
    await response.body?.cancel()
    if (wanted && (partial || response.status === 416)) return openFile(file, 0, signal)
    if (!response.headers.has('location')) throw await refusal(file, file.name, response)
  }
  throw new InputError(`${endpoint().host} did not send ${file.name} of ${file.repository}. Try again later.`)
}

/** Follows redirects by hand, to choose for each address whether it gets the token. */
async function* hops(id: ModelId, name: string, method: string, extra: Record<string, string>, signal: AbortSignal) {
  const hub = endpoint()
  const token = await accessToken()
  let url = new URL(`${id.repository}/resolve/${encodeURIComponent(id.revision)}/${encodeURIComponent(name)}`, hub)
  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    const headers = {
      ...extra,
      'accept-encoding': 'identity',
      'user-agent': 'lensbench',
      ...(token && url.origin === hub.origin && { authorization: `Bearer ${token}` }),
    }
    const response = await fetch(url, { method, headers, signal, redirect: 'manual' }).catch((error) => {
      throw lostConnection(url, error, signal)
    })
    yield response
    const location = response.headers.get('location')
    if (!location || response.status < 300 || !URL.canParse(location, url.href)) return
    url = new URL(location, url)
  }
  throw new InputError(`${hub.host} redirects ${name} of ${id.repository} without end. Check HF_ENDPOINT.`)
}

async function* chunks(response: Response, signal: AbortSignal): AsyncGenerator<Uint8Array> {
  try {
    yield* response.body ?? []
  } catch (error) {
    throw lostConnection(new URL(response.url), error, signal)
  }
}

function lostConnection(url: URL, error: unknown, signal: AbortSignal): Error {
  signal.throwIfAborted()
  // Only the code: the text can hold a signed address.
  const code = (error as { cause?: { code?: string } }).cause?.code ?? 'no answer'
  return new ConnectionError(
    `The connection to ${url.host} failed (${code}). Check the network and try again: the download will resume.`,
  )
}

/** In our own words, as a server's could repeat the token. */
async function refusal({ repository, revision }: ModelId, name: string, { status, headers }: Response): Promise<Error> {
  const { host, href } = endpoint()
  const code = headers.get('x-error-code')
  const logIn = (await accessToken())
    ? 'check that your token (HF_TOKEN, or the saved login) is valid and may read it'
    : 'set HF_TOKEN to an access token, or run "hf auth login"'
  if (code === 'RevisionNotFound') {
    return new InputError(`${repository} has no revision "${revision}". See its branches at ${href}${repository}.`)
  }
  if (code === 'GatedRepo') {
    return new InputError(`${repository} is gated. Accept its terms at ${href}${repository}, then ${logIn}.`)
  }
  if ([401, 403, 404].includes(status)) {
    return new InputError(
      `"${repository}" is not a folder, nor a model that ${host} lets you read (HTTP ${status}). ` +
        `Check the spelling. If the model is private or gated, ${logIn}.`,
    )
  }
  const Failure = status >= 500 || status === 429 ? ConnectionError : InputError
  return new Failure(`${host} answered HTTP ${status} for ${name} of ${repository}. Try again later.`)
}
