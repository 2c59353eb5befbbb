/** Hands `content` to the browser as a download. A page cannot learn whether it reached the disk. */
export function saveFile(name: string, content: string | Uint8Array | Blob, type = 'application/octet-stream'): void {
  const url = URL.createObjectURL(new Blob([content as BlobPart], { type }))
  Object.assign(document.createElement('a'), { href: url, download: name }).click()
  // The download reads the URL later, when the user has chosen a folder.
  setTimeout(() => URL.revokeObjectURL(url), 600_000)
}
