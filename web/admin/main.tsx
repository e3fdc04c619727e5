import "../shared/base.css";
import "./frame.css";
import "./parts/controls.css";
import "./parts/figures.css";
import { type JSX, render } from "preact";
import { useEffect } from "preact/hooks";
import { Failure, Form, useAction } from "../shared/action";
import { Heading } from "../shared/Heading";
import { SignIn } from "../shared/SignIn";
import { loadSession, session } from "../shared/session";
import { useStore } from "../shared/store";
import { Setup } from "./access/Setup";
import { Frame } from "./Frame";
import { setupLink } from "./route";

function Connecting(): JSX.Element | null {
  const { error, run } = useAction();
  useEffect(() => void run(loadSession), []);
  if (error === undefined) return null;
  return (
    <main class="sheet narrow">
      <Heading>Hustings</Heading>
      <Form submit="Try again" onSubmit={() => run(loadSession)}>
        <Failure error={error} />
      </Form>
    </main>
  );
}

function App(): JSX.Element {
  const current = useStore(session);
  const link = useStore(setupLink);
  if (link) return <Setup key={link.code} link={link} />;
  if (current === undefined) return <Connecting />;
  if (current === "none") return <SignIn reason="This console is for the people who run the studies." />;
  if (current === "ended")
    return <SignIn reason="Your session has ended. Sign in to carry on; any unsaved design has been kept." />;
  return <Frame key={current.name} name={current.name} />;
}

document.title = "Hustings console";
render(<App />, document.body);
