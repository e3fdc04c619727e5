/** What an erasure removed, kept and could not reach. The participant and the admin get the same one. */
export interface Receipt {
  participant: string;
  erased_at: string;
  by: "participant" | "admin";
  removed: Record<"conversations" | "messages" | "votes" | "attributes", number>;
  kept: string[];
  out_of_reach: string[];
  scrubbed_at: string | null;
}
