// Talking to the table over HTTP.
import { signal } from "@preact/signals";
import type { Command, Gets } from "../generated/types";
import { afterBackoff } from "./backoff";
import { close, modal } from "./Dialog";
import { notify } from "./notice";
import { unanswered } from "./pending";
import type { FilePath, GetPath, PostPath, ReplyOf, RequestOf, WithQuery } from "./routes";
import { answered, watchForTaps } from "./taps";

export const table = location.pathname.split("/")[2] ?? "";
export const api = `/api/tables/${table}`;
export const key = signal("");

export class Refused extends Error {
  constructor(
    message: string,
    readonly code: string,
    readonly forceable: boolean,
  ) {
    super(message);
  }
}

/** The address of a route. A path is under this table unless it is one of the host's. */
export const urlOf = (path: string) => (/^\/(api|host)\//.test(path) ? path : api + path);

export const authorization = (using = key.value) => `Bearer ${encodeURIComponent(using)}`;

/** Gets, or posts if there is a body: a file as it is, and anything else as JSON. Throws if it is refused. */
export async function request(
  path: string,
  body: unknown,
  using = key.value,
  abort?: AbortSignal,
): Promise<Response> {
  const stop = new AbortController();
  // Commands time out, since a sleeping network never answers. Uploads may take their time.
  const timer = path === "/commands" ? setTimeout(() => stop.abort(), 8000) : undefined;
  const isFile = body instanceof Blob;
  const response = await fetch(urlOf(path), {
    method: body === undefined ? "GET" : "POST",
    headers: { Authorization: authorization(using), ...(!isFile && { "Content-Type": "application/json" }) },
    body: isFile ? body : body === undefined ? null : JSON.stringify(body),
    signal: abort ?? stop.signal,
  }).finally(() => clearTimeout(timer));
  if (response.ok) return response;
  const why = await response.json();
  throw new Refused(why.message ?? "The table could not do that.", why.error ?? "", why.forceable === true);
}

export const getFile = (path: FilePath) => request(path, undefined);

export async function get<Path extends GetPath>(
  path: WithQuery<Path>,
  using?: string,
  abort?: AbortSignal,
): Promise<Gets[Path]> {
  return (await request(path, undefined, using, abort)).json();
}

export async function post<Path extends PostPath>(
  path: Path,
  body: RequestOf<Path>,
  using?: string,
): Promise<ReplyOf<Path>> {
  return (await request(path, body, using)).json();
}

export function explain(error: unknown): string {
  return error instanceof Refused ? error.message : "The table cannot be reached just now.";
}

/** Requests and commands that have been sent and not yet answered. */
const underWay = new Set<string>();

/** Posts once, and shows why if it fails. Null if it failed, or if the same one is under way. */
export async function attempt<Path extends PostPath>(
  path: Path,
  body: RequestOf<Path>,
): Promise<{ answer: ReplyOf<Path> } | null> {
  const text = JSON.stringify([path, body]);
  if (underWay.has(text)) return null;
  underWay.add(text);
  try {
    return { answer: await post(path, body) };
  } catch (error) {
    notify(explain(error));
    return null;
  } finally {
    underWay.delete(text);
    answered();
  }
}

// crypto.randomUUID needs a secure context, and a phone on the local network has none.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

let line: Promise<unknown> = Promise.resolve();

/** Sends a command, unless the same one still awaits its answer. `done` runs if it goes through. */
export function send(command: Command, done?: () => void): void {
  if (!underWay.has(JSON.stringify(command))) sendEach(command, done);
}

/** Sends a command in its turn, and again until the table answers. For steppers, where each tap counts. */
export function sendEach(command: Command, done?: () => void): void {
  const text = JSON.stringify(command);
  underWay.add(text);
  unanswered.value++;
  const body = { ask: true, ...command, id: newId() };
  const from = modal.value;
  const hasTapped = watchForTaps();
  line = line.then(async () => {
    const outcome = await deliver(body);
    underWay.delete(text);
    unanswered.value--;
    answered();
    if (outcome instanceof Refused) {
      const overrule = { label: "Do it anyway", run: () => send({ ...command, force: true }, done) };
      const rule = `refusal:${outcome.code}:${command.do}`;
      notify(outcome.message, outcome.forceable ? overrule : undefined, "refused", rule);
    } else {
      // An answer that comes late must neither close some other dialog nor open one again.
      const now = modal.value;
      done?.();
      if (now !== from && (done === close || hasTapped())) modal.value = now;
      notify(outcome.warnings.join(" "), undefined, "done");
    }
  });
}

async function deliver(body: Command): Promise<ReplyOf<"/commands"> | Refused> {
  // After a try that may have been stored, "not stored" proves nothing, so the command is sent again.
  let unsure = false;
  const began = Date.now();
  for (;;) {
    try {
      return await post("/commands", body);
    } catch (error) {
      if (!(error instanceof Refused) || error.code === "unsure") unsure = true;
      else if (error.code !== "too_fast" && !(unsure && error.code === "not_stored")) return error;
      await new Promise<void>((resume) => afterBackoff(resume, began, 700));
    }
  }
}
