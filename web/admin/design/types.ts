import type { Settings } from "./settings";

export interface Attribute {
  name: string;
  question: string;
  levels: { level: string; label: string; when: Record<string, string> }[];
}

/** What a participant's page is given. */
export interface Shown {
  language: string;
  consent: { text: string };
  permissions: { name: string; label: string }[];
  instructions: string;
  attributes: Attribute[];
  axes: { name: string; label: string; question: string }[];
  texts: Record<string, string>;
}

export interface Design {
  version: number;
  file: string;
  settings: Settings;
  population: string | null;
  effective: Settings;
  preview: Shown;
  debrief: string;
  warnings: string[];
}

export interface DesignProblem {
  message: string;
  line: number | null;
}

export interface DesignCheck {
  problem: DesignProblem | null;
  file: string | null;
  settings: Settings | null;
  design: Design | null;
  changes: string[];
}

export interface Connection {
  name: string;
  settings: { api: string; base_url: string; api_key_env?: string };
  key_set: boolean | null;
}

export interface Providers {
  connections: Connection[];
  practice_models: string[];
  prolific: { configured: boolean; token_set: boolean };
}
