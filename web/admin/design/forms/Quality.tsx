import type { JSX } from "preact";
import { Card } from "../../parts/layout";
import { useEditing } from "../editing";
import { isPanelOnly } from "../settings";
import { NumberSetting, SwitchSetting } from "./bound";

export function Quality(): JSX.Element {
  const chats = !isPanelOnly(useEditing().settings);
  return (
    <>
      <Card title="Checks that can end someone's study">
        {chats && <SwitchSetting path="study.quality_checks" label="Warn about throwaway openings and random typing" />}
        <div class="fields">
          {chats && <NumberSetting path="study.max_warnings" label="Warnings before removal" />}
          <NumberSetting
            path="quality.attention_checks"
            label="Attention checks"
            hint="For each person, at most one a conversation. Each is a plain instruction among the axes."
          />
          <NumberSetting
            path="quality.max_attention_failures"
            label="Failed checks before removal"
            hint="Prolific allows a rejection only after two."
          />
        </div>
      </Card>
      <Card title="Signals for review" lead="These only put someone in your review queue. Their votes count meanwhile.">
        <div class="fields">
          <NumberSetting
            path="quality.speeding_seconds"
            label="Speeding (seconds)"
            hint="A median below this for a turn, not counting the wait for replies."
          />
          <NumberSetting
            path="quality.one_side_conversations"
            label="Always one side (conversations)"
            hint="Every vote for the same side, over at least this many."
          />
          {chats && (
            <NumberSetting
              path="quality.pasted_share"
              scale={100}
              label="Pasted text (%)"
              hint="At least this share of what they wrote. Dictation is not pasting."
            />
          )}
        </div>
      </Card>
      <Card title="Privacy and retention">
        <div class="fields">
          <NumberSetting
            path="study.smallest_group"
            label="Smallest public group"
            hint="Published results, reports and releases hide any group of fewer people."
          />
          <NumberSetting
            path="study.snapshot_people"
            label="Newcomers between snapshots"
            hint="Published results of an open study are renewed after this many."
          />
          <NumberSetting
            path="study.keep_text_days"
            label="Days to keep text"
            placeholder="For ever"
            hint="Older messages and replies are removed for good. Votes stay."
          />
        </div>
      </Card>
    </>
  );
}
