// The participant's page. The server knows where each person is, so every screen follows from asking it.
import "../shared/base.css";
import "./participant.css";
import "./chat.css";
import { type JSX, render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isProblem, studyInAddress } from "../shared/api";
import { Heading } from "../shared/Heading";
import { Chat } from "./Chat";
import { Closing } from "./Closing";
import { ask, pause, useTrouble } from "./connection";
import { Sheet } from "./Frame";
import { Joining } from "./Joining";
import { StudyContext, useStudy } from "./study";
import type { Conversation, Me, Study } from "./types";

const PAIR_RETRY_MS = 1500;

interface Place {
  study: Study;
  me?: Me;
  conversation?: Conversation;
  saved?: boolean;
}

async function findMe(): Promise<Me | undefined> {
  try {
    return await ask<Me>("me");
  } catch (error) {
    if (!isProblem(error, 401)) throw error;
  }
}

/** Finds where the person stands, getting them a conversation if they are due one. */
async function findPlace(show: (place: Place) => void, saved: boolean): Promise<void> {
  const study = await ask<Study>(`studies/${studyInAddress()}`);
  document.title = study.title;
  document.documentElement.lang = study.language;
  document.documentElement.dir = /^(ar|fa|he|ps|ur)\b/.test(study.language) ? "rtl" : "ltr";
  for (;;) {
    const me = await findMe();
    if (me?.state !== "active") return show({ study, me });
    try {
      return show({ study, me, saved, conversation: await ask("conversations", { method: "POST", body: {} }) });
    } catch (error) {
      if (isProblem(error, 409)) continue;
      if (!isProblem(error, 503)) throw error;
      show({ study, me });
      await pause(PAIR_RETRY_MS);
    }
  }
}

function Screen({ place, reload }: { place: Place; reload: (saved?: boolean) => Promise<void> }): JSX.Element {
  const { say } = useStudy();
  const { me, conversation, saved = false } = place;
  if (!me) return <Joining hasJoined={async () => (await findMe()) !== undefined} reload={reload} />;
  if (me.state !== "active") return <Closing me={me} />;
  if (conversation)
    return <Chat key={conversation.id} first={conversation} firstMe={me} saved={saved} onOver={reload} />;
  return (
    <Sheet title={say("waiting_title")}>
      <p class="writing">{say("waiting_text")}</p>
    </Sheet>
  );
}

function App(): JSX.Element {
  const [place, setPlace] = useState<Place | "unknown">();
  const trouble = useTrouble();
  const reload = (saved = false): Promise<void> => findPlace(setPlace, saved);
  useEffect(() => {
    reload().catch((error) => (isProblem(error, 404) ? setPlace("unknown") : Promise.reject(error)));
  }, []);

  // Until the study has loaded, there are no texts of its own to use.
  if (place === "unknown") {
    return (
      <main class="sheet">
        <Heading>There is no such study</Heading>
        <p>Please check the link that you were given.</p>
      </main>
    );
  }
  if (!place) return <main>{trouble && <p class="sheet">The study cannot be reached. We are trying again.</p>}</main>;
  return (
    <StudyContext.Provider value={place.study}>
      <Screen place={place} reload={reload} />
      <div class="trouble" role="alert">
        {trouble && <p class="notice warning">{place.study.texts[trouble]}</p>}
      </div>
    </StudyContext.Provider>
  );
}

render(<App />, document.body);
