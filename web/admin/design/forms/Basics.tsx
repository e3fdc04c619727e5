import type { JSX } from "preact";
import { stratumLabel } from "../../../shared/summary";
import type { Option } from "../../parts/fields";
import { Card } from "../../parts/layout";
import { useEditing } from "../editing";
import { isPanelOnly } from "../settings";
import { strataOf } from "../strata";
import { ChoiceSetting, ListSetting, NumberSetting, SwitchSetting, TextSetting } from "./bound";

const AIMS = {
  close_matches: "Pairs models of like skill. For a study with no single question.",
  whole_ranking: "Spends votes on neighbours whose order is still in doubt.",
  find_the_best: "Needs far fewer votes for first place, but ranks the rest worse.",
  uniform: "Every pair alike, whatever the votes so far.",
};

export function Basics(): JSX.Element {
  const { settings, valid } = useEditing();
  const chats = !isPanelOnly(settings);
  return (
    <>
      <Card title="The study">
        <div class="fields">
          <TextSetting path="study.title" label="Title" hint="Participants see this." />
          <TextSetting
            path="study.contact"
            label="Contact"
            placeholder=""
            hint="Whom participants can write to. It goes into the consent text."
          />
          <TextSetting
            path="study.language"
            label="Language"
            hint="A tag such as en or sw. The texts are translated under Study file."
          />
        </div>
      </Card>
      <Card title="Each person's task">
        <div class="fields">
          <NumberSetting
            path="study.conversations"
            label="Conversations"
            hint="Each is with a new pair of models. 0 makes a panel-only study."
          />
          {chats && (
            <>
              <NumberSetting path="study.min_turns" label="Fewest turns" hint="Messages before they may judge." />
              <NumberSetting path="study.max_turns" label="Most turns" hint="In one conversation." />
            </>
          )}
        </div>
        {chats && (
          <>
            <ListSetting
              path="study.topics"
              label="Topics"
              hint="Optional, one a line. Each conversation suggests one; with none, people choose freely."
            />
            <SwitchSetting path="study.reveal_models" label="Name the models after each judgment" />
          </>
        )}
      </Card>
      <Card title="What you want to learn">
        <div class="fields">
          <ChoiceSetting
            path="study.aim"
            label="Aim"
            hints={AIMS}
            options={[
              ["close_matches", "Close matches"],
              ["whole_ranking", "The whole ranking"],
              ["find_the_best", "Find the best"],
              ["uniform", "Every pair equally"],
            ]}
          />
          <ChoiceSetting
            path="study.aim_stratum"
            label="For whom"
            hint="Only their votes steer the pairs, and only their board can meet the stopping rule."
            options={[["all", "Everyone"], ...strataOf(valid).map((name): Option => [name, stratumLabel(name)])]}
          />
        </div>
        <h3>Stopping rule</h3>
        <p class="lead">Optional, and best fixed before you open. Admission stops when any one of these is met.</p>
        <div class="fields">
          <NumberSetting path="stopping.judgments" label="Stop at this many judgments" placeholder="No limit" />
          <NumberSetting
            path="stopping.p_best"
            scale={100}
            label="Stop when this sure of the best (%)"
            placeholder="Never"
            hint="Such as 95."
          />
          <NumberSetting
            path="stopping.margin"
            label="Stop at this margin (points)"
            placeholder="Never"
            hint="When every win rate is known to within this."
          />
        </div>
      </Card>
    </>
  );
}
