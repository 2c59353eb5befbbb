import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { extname, join } from 'node:path'

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' }

/** Serves `folder` on loopback like the plainest host: under a sub-path, with no header but the content type. */
export async function serveFolder(folder: string) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url!, 'http://127.0.0.1').pathname.replace(/\/$/, '/index.html')
    const file = path.startsWith('/site/') && (await readFile(join(folder, path.slice(6))).catch(() => false))
    if (!file) return void response.writeHead(404).end()
    response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream' }).end(file)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  function stop() {
    server.close()
    server.closeAllConnections()
  }
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/site/`, stop }
}
