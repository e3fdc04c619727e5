// The server knows where each person is, so every screen follows from asking it.
import { isProblem, studyInAddress } from "../shared/api";
import { directionOfLanguage } from "../shared/direction";
import { arrive, noticeEarlierJoin, pendingArrival, refusalIn } from "./arrival";
import { ask, pause } from "./connection";
import { findMe, type Outcome } from "./person";
import { withDirections } from "./study";
import type { Conversation, Me, Study, Task } from "./types";

const PAIR_RETRY_MS = 1500;

export interface Place {
  study: Study;
  /** While the link is being checked. */
  arriving?: boolean;
  refusal?: string;
  /** Absent until they have joined. */
  me?: Me;
  conversation?: Conversation;
  task?: Task;
  outcome?: Outcome;
}

type Show = (place: Place) => void;

let searches = 0;

async function findStudy(): Promise<Study> {
  const study = await ask<Study>(`studies/${studyInAddress()}`);
  document.title = study.title;
  document.documentElement.lang = study.language;
  document.documentElement.dir = directionOfLanguage(study.language);
  return withDirections(study);
}

async function findWork(me: Me): Promise<Pick<Place, "me" | "conversation" | "task">> {
  const start = { method: "POST", body: {} } as const;
  if (me.next !== "panel_task") return { me, conversation: await ask("conversations", start) };
  const task = await ask<Task>("panel-tasks", start);
  // Asked again, so that their counts include whatever another tab did just before this task.
  return { task, me: await findMe() };
}

/** Finds where the person stands, getting them a conversation or a panel task if they are due one. */
async function findPerson(study: Study, show: Show, outcome?: Outcome): Promise<void> {
  const search = ++searches;
  // Someone may withdraw while waiting for a pair, and the wait must not then show itself again.
  const showIfLatest = (place: Omit<Place, "study">): void => void (search === searches && show({ study, ...place }));
  await noticeEarlierJoin(study);
  // A ticket outranks the cookie, which may be that of someone who used this browser before.
  if (pendingArrival()) return showIfLatest({});
  while (search === searches) {
    const me = await findMe();
    if (!me) return showIfLatest({ refusal: "cookie_needed" });
    if (me.state !== "active") return showIfLatest({ me });
    try {
      return showIfLatest({ outcome, ...(await findWork(me)) });
    } catch (error) {
      if (isProblem(error, 409)) continue;
      if (!isProblem(error, 503)) throw error;
      showIfLatest({ me });
      await pause(PAIR_RETRY_MS);
    }
  }
}

/** The link is exchanged without waiting for the study, since a signed one lasts only two minutes. */
export async function findFirstPlace(show: Show): Promise<void> {
  const meanwhile = (study: Study): Study => {
    show({ study, arriving: true });
    return study;
  };
  const [refusal, study] = await Promise.all([arrive().catch(refusalIn), findStudy().then(meanwhile)]);
  return refusal ? show({ study, refusal }) : findPerson(study, show);
}

export async function findPlace(show: Show, outcome?: Outcome): Promise<void> {
  return findPerson(await findStudy(), show, outcome);
}
