/** A hash of a result. JSON writes a number with all the digits that tell it from its neighbors. */
export async function fingerprint(result) {
  const exact = (_, part) =>
    ArrayBuffer.isView(part) ? Array.from(part, (x) => (Object.is(x, -0) ? "-0" : x)) : part;
  const digest = await crypto.subtle.digest(
    "SHA-256",
    new TextEncoder().encode(JSON.stringify(result, exact)),
  );
  return new Uint32Array(digest).join();
}
