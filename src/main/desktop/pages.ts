// The app's own pages, served under a scheme of their own, and the limits on what any page may do.
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { app, net, protocol, session, type WebPreferences } from 'electron'

const scheme = 'lensbench'
/** electron-vite serves the pages itself in development. */
const developmentServer = app.isPackaged ? undefined : process.env.ELECTRON_RENDERER_URL
const origin = developmentServer ?? `${scheme}://app`

const contentPolicy = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ')

export const builtFile = (...path: string[]) => join(app.getAppPath(), 'out', ...path)
export const pageUrl = (page: 'index' | 'report') => `${origin}/${page}.html`

export const confinedPage: WebPreferences = {
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  spellcheck: false,
}

/** Must come before the app is ready. */
export function registerPageScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme, privileges: { standard: true, secure: true, codeCache: true } }])
  app.on('session-created', (created) => {
    // With a language set, Chromium downloads its dictionary even though no page checks spelling.
    created.setSpellCheckerLanguages([])
    created.setSpellCheckerEnabled(false)
  })
}

export function servePages(): void {
  protocol.handle(scheme, async ({ url }) => {
    // The URL parser has resolved every `..`, and the path is not decoded, so it stays inside the folder.
    const file = await net.fetch(pathToFileURL(builtFile('renderer', new URL(url).pathname)).href)
    const headers = new Headers(file.headers)
    headers.set('Content-Security-Policy', contentPolicy)
    return new Response(file.body, { headers })
  })

  const pages = session.defaultSession
  pages.setPermissionRequestHandler((_page, _permission, grant) => grant(false))
  pages.setPermissionCheckHandler(() => false)
  pages.on('will-download', (event) => event.preventDefault())
  if (!developmentServer) {
    // Models are downloaded by the engine. Chromium has no use for the network.
    const urls = ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*']
    pages.webRequest.onBeforeRequest({ urls }, (_request, answer) => answer({ cancel: true }))
  }

  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-frame-navigate', (event) => event.preventDefault())
    contents.setWindowOpenHandler(() => ({ action: 'deny' }))
  })
}
