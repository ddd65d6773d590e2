// A request whose answer comes as lines of JSON, each as soon as it is ready.
import { request } from "./api";

/** Calls `hear` with each line. Aborting closes the connection, which stops the work on the server. */
export async function postForLines<Line>(
  path: string,
  body: unknown,
  key: string,
  signal: AbortSignal,
  hear: (line: Line) => void,
): Promise<void> {
  const response = await request(path, body, key, signal);
  if (!response.body) return;
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) hear(JSON.parse(line));
  }
}
