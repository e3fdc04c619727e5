PRAGMA application_id = 0;
PRAGMA user_version = 6;
BEGIN TRANSACTION;
CREATE TABLE accounts (
  name TEXT PRIMARY KEY COLLATE NOCASE,
  role TEXT NOT NULL,
  password_hash TEXT,  -- Argon2id, with its salt and costs
  disabled INTEGER NOT NULL DEFAULT 0,
  signed_in_at INTEGER
) STRICT;
INSERT INTO "accounts" VALUES('lead','admin','$argon2id$v=19$m=65536,t=2,p=1$o/s2Mxhh7U0cmVl96RPQ/w$HHianUYGABhmSAs3KnbPMw9kPDY6hS3JGSg0i3ixlac',0,1798545822340);
INSERT INTO "accounts" VALUES('analyst','researcher',NULL,0,NULL);
CREATE TABLE alerts (
  id INTEGER PRIMARY KEY,
  study_id TEXT NOT NULL REFERENCES studies,
  at INTEGER NOT NULL,
  kind TEXT NOT NULL,
  text TEXT NOT NULL,
  seen INTEGER NOT NULL DEFAULT 0,
  sent INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO "alerts" VALUES(1,'pilot',1798545822827,'report','A participant has reported a reply.',0,1);
INSERT INTO "alerts" VALUES(2,'pilot',1798545823611,'pause_by_hand','Pause the study on your platform yourself: this server cannot, and people who are sent here cannot take part.',0,1);
CREATE TABLE arrivals (
  study_id TEXT NOT NULL REFERENCES studies,
  key TEXT NOT NULL,
  run TEXT NOT NULL,
  declined INTEGER NOT NULL DEFAULT 0,
  participant_id INTEGER UNIQUE REFERENCES participants,
  ticket TEXT,  -- the one that they joined with
  recruitment_id TEXT,
  submission TEXT,
  checked INTEGER NOT NULL DEFAULT 0,
  invitation_id INTEGER UNIQUE REFERENCES invitations,
  PRIMARY KEY (study_id, key)
) STRICT;
INSERT INTO "arrivals" VALUES('pilot','b0a50237cee773a2ae8130925327c5f4','main',0,1,'7f9878474f527d97b6177db76058a565','247d4429cb21e7b3c328228d','6545d2715172a5e278f263fd',0,NULL);
INSERT INTO "arrivals" VALUES('pilot','abdf6a415d51a872be05bb90c046b4a6','main',0,2,'a6def3e78ec1562e119d871424d60678','0d4a208ceaabdf35f4d448f8','b77eb5560e153443540236fc',0,NULL);
INSERT INTO "arrivals" VALUES('pilot','f9daf07d5042f12bd5c6b231ed206806','main',0,3,'55f06e3e7e2d6ca9a3a412e6e514965e','a834528a13c1a2aec76b4d0d','540dea22c5b66dc9d2f2c471',0,NULL);
INSERT INTO "arrivals" VALUES('pilot','7d33b3d6c4da7a037eee5f9af4b96233','main',0,4,'153704f30745848a8aed567129a5036f','f4674a9750641cf85802eb92','9add414cf49cec79cd270845',0,NULL);
CREATE TABLE audit_log (
  id INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  actor TEXT NOT NULL,
  action TEXT NOT NULL,
  study_id TEXT,
  subject TEXT,
  detail TEXT NOT NULL
) STRICT;
INSERT INTO "audit_log" VALUES(1,1798545821780,'command line','study_created','brought','version 1','');
INSERT INTO "audit_log" VALUES(2,1798545821860,'command line','study_created','pilot','version 1','');
INSERT INTO "audit_log" VALUES(3,1798545821861,'command line','protocol_frozen','pilot','version 1','SHA-256 224a386276b7a344d02a655799573201c31570f623f77d7fbc699f2a5edb8ecf');
INSERT INTO "audit_log" VALUES(4,1798545821896,'admin token','account_added',NULL,'lead','admin');
INSERT INTO "audit_log" VALUES(5,1798545822340,'lead','password_set',NULL,NULL,'');
INSERT INTO "audit_log" VALUES(6,1798545822340,'lead','signed_in',NULL,NULL,'');
INSERT INTO "audit_log" VALUES(7,1798545822351,'admin token','account_added',NULL,'analyst','researcher');
INSERT INTO "audit_log" VALUES(8,1798545822446,'admin token','transcripts_imported','pilot',NULL,'conversations: 2; approved unread');
INSERT INTO "audit_log" VALUES(9,1798545822950,'admin token','study_amended','pilot','version 2','As agreed');
INSERT INTO "audit_log" VALUES(10,1798545823271,'the participant','withdrew','pilot','pf4207ee7ad58f1dd','');
INSERT INTO "audit_log" VALUES(11,1798545823400,'admin token','participant_excluded','pilot','pf90dbf81e8e6208e','');
INSERT INTO "audit_log" VALUES(12,1798545823416,'admin token','invitations_made','pilot',NULL,'1 for the main run');
INSERT INTO "audit_log" VALUES(13,1798545823421,'admin token','demographics_imported','pilot',NULL,'rows: 4');
INSERT INTO "audit_log" VALUES(14,1798545823431,'admin token','pay_list_made','pilot','list 1','approve: 12.00 for 4');
INSERT INTO "audit_log" VALUES(15,1798545823563,'command line','labelling_started','pilot','labeller','conversations: 2; provider: the research team''s own server; prompt 9df37e22ca7b');
INSERT INTO "audit_log" VALUES(16,1798545823595,'command line','labelling_ended','pilot','labeller','finished; labelled: 1; failed: 0; spent: 0.0000');
INSERT INTO "audit_log" VALUES(17,1798545823611,'admin token','study_closed','pilot',NULL,'');
INSERT INTO "audit_log" VALUES(18,1798545823709,'command line','exported','brought',NULL,'private, without text, default board');
CREATE TABLE calls (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  conversation_id INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  side INTEGER NOT NULL,
  started_at INTEGER NOT NULL,
  cost INTEGER NOT NULL,
  outcome TEXT,
  failure TEXT,
  http_status INTEGER,
  finish_reason TEXT,
  input_tokens INTEGER,
  output_tokens INTEGER,
  reasoning_tokens INTEGER,
  queue_ms INTEGER,
  first_token_ms INTEGER,
  total_ms INTEGER,
  max_tokens INTEGER,
  model TEXT NOT NULL,       -- the provider's name for it
  parameters TEXT NOT NULL,  -- JSON
  served_by TEXT,
  reasoning TEXT,
  FOREIGN KEY (conversation_id, turn, side) REFERENCES replies ON DELETE CASCADE
) STRICT;
INSERT INTO "calls" VALUES(1,1,0,0,1798545822520,25,'complete',NULL,NULL,'stop',11,7,NULL,0,6,6,200,'beta-1','{}','beta-1','');
INSERT INTO "calls" VALUES(2,1,0,1,1798545822520,60,'complete',NULL,NULL,'stop',10,25,NULL,0,48,48,200,'small-1','{}','small-1','');
INSERT INTO "calls" VALUES(3,2,0,0,1798545822683,60,'complete',NULL,NULL,'stop',10,25,NULL,0,61,61,200,'small-1','{}','small-1','');
INSERT INTO "calls" VALUES(4,2,0,1,1798545822683,25,'complete',NULL,NULL,'stop',11,7,NULL,0,0,1,200,'beta-1','{}','beta-1','');
INSERT INTO "calls" VALUES(5,2,1,0,1798545822779,60,'complete',NULL,NULL,'stop',10,25,NULL,0,28,29,200,'small-1','{}','small-1','');
INSERT INTO "calls" VALUES(6,2,1,1,1798545822779,25,'complete',NULL,NULL,'stop',11,7,NULL,0,1,1,200,'beta-1','{}','beta-1','');
INSERT INTO "calls" VALUES(7,3,0,0,1798545823043,60,'complete',NULL,NULL,'stop',10,25,NULL,0,48,48,200,'small-1','{}','small-1','');
INSERT INTO "calls" VALUES(8,3,0,1,1798545823043,25,'complete',NULL,NULL,'stop',11,7,NULL,0,7,7,200,'beta-1','{}','beta-1','');
CREATE TABLE completion_codes (
  study_id TEXT NOT NULL REFERENCES studies,
  exit TEXT NOT NULL,
  code TEXT NOT NULL,
  PRIMARY KEY (study_id, exit)
) STRICT, WITHOUT ROWID;
INSERT INTO "completion_codes" VALUES('brought','completed','HE98104C');
INSERT INTO "completion_codes" VALUES('brought','failed_checks','H6807844');
INSERT INTO "completion_codes" VALUES('brought','no_consent','HD1441B2');
INSERT INTO "completion_codes" VALUES('brought','our_fault','HAA2A62F');
INSERT INTO "completion_codes" VALUES('brought','screened_out','H2016A74');
INSERT INTO "completion_codes" VALUES('pilot','completed','H1EB8C40');
INSERT INTO "completion_codes" VALUES('pilot','failed_checks','H3C1652C');
INSERT INTO "completion_codes" VALUES('pilot','no_consent','H63B4A9B');
INSERT INTO "completion_codes" VALUES('pilot','our_fault','HEBB04BD');
INSERT INTO "completion_codes" VALUES('pilot','screened_out','H125974E');
CREATE TABLE consent_texts (version TEXT PRIMARY KEY, text TEXT NOT NULL) STRICT;
INSERT INTO "consent_texts" VALUES('9ecd28f147b9','This study finds out which AI chat models people prefer. You will chat with two unnamed models at once, and then say which did better.

### What we keep
We store your messages, the replies, your choices and your answers to a few questions about you. Those may cover sensitive matters, such as ethnicity and politics, and you can decline each one. To check the quality of the work, we time it, and count how much text is pasted and how often you leave the page. If a study platform sent you, we keep its id for you, so that you can be paid. We store no name and no IP address. Results are published for groups of people. Your choices between the models may also be published for research, under a random code, without your messages or your answers about yourself unless you permit that.

### Who sees your messages
The research team can read them. To get replies, and to sort them by topic, we send them to the providers of the models in this study, who may be outside companies: the research team''s own server. Please do not write anything that could identify you or anyone else.

### Your choice
Replies come from AI models, and may be wrong or upsetting. You can report one. Taking part is voluntary: you can stop at any time, and withdraw from this page, which erases your messages, answers and choices. To ask a question, or to have your data erased later, contact the person or service that sent you this link.

By agreeing, you confirm that you are **18 or older** and that you consent to this use of your data.
');
INSERT INTO "consent_texts" VALUES('b581b41a97a6','This study finds out which AI chat models people prefer. You will chat with two unnamed models at once, and then say which did better. You may also be asked to judge conversations that other people had.

### What we keep
We store your messages, the replies, your choices and your answers to a few questions about you. Those may cover sensitive matters, such as ethnicity and politics, and you can decline each one. To check the quality of the work, we time it, and count how much text is pasted and how often you leave the page. If a study platform sent you, we keep its id for you, so that you can be paid. We store no name and no IP address. Results are published for groups of people. Your choices between the models may also be published for research, under a random code, without your messages or your answers about yourself unless you permit that.

### Who sees your messages
The research team can read them. To get replies, and to sort them by topic, we send them to the providers of the models in this study, who may be outside companies: the research team''s own server. Please do not write anything that could identify you or anyone else.

### Your choice
Replies come from AI models, and may be wrong or upsetting. You can report one. Taking part is voluntary: you can stop at any time, and withdraw from this page, which erases your messages, answers and choices. To ask a question, or to have your data erased later, contact the person or service that sent you this link.

By agreeing, you confirm that you are **18 or older** and that you consent to this use of your data.
');
CREATE TABLE conversations (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  public_id TEXT NOT NULL UNIQUE,
  participant_id INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
  study_id TEXT NOT NULL,
  version INTEGER NOT NULL,
  draw_probability REAL NOT NULL,
  state TEXT NOT NULL DEFAULT 'active',
  void_reason TEXT,
  topic TEXT,
  opening TEXT,  -- a hash of the first message, to find people who share one
  attention_expected TEXT,
  attention_answer TEXT,
  text_removed INTEGER NOT NULL DEFAULT 0,
  started_at INTEGER NOT NULL,
  ended_at INTEGER,
  FOREIGN KEY (study_id, version) REFERENCES study_versions
) STRICT;
INSERT INTO "conversations" VALUES(1,'83be8f29c2fbad9013b3159d',1,'pilot',1,1.0,'judged',NULL,NULL,NULL,NULL,NULL,0,1798545822492,1798545822589);
INSERT INTO "conversations" VALUES(2,'3983c631e2170d65d4416b7a',2,'pilot',1,1.0,'judged',NULL,NULL,NULL,NULL,NULL,0,1798545822670,1798545822844);
INSERT INTO "conversations" VALUES(3,'1cdccbb6aa5d53c42c50060b',3,'pilot',2,1.0,'judged',NULL,NULL,NULL,NULL,NULL,0,1798545823031,1798545823100);
CREATE TABLE criticisms (
  id INTEGER PRIMARY KEY,
  step_id INTEGER NOT NULL REFERENCES refinement_steps ON DELETE CASCADE,
  perspective TEXT NOT NULL,
  text TEXT NOT NULL,
  score INTEGER,
  problem TEXT NOT NULL
) STRICT;
INSERT INTO "criticisms" VALUES(1,1,'','Secretly too rough',NULL,'');
INSERT INTO "criticisms" VALUES(2,2,'','Secretly too rough',NULL,'');
INSERT INTO "criticisms" VALUES(3,3,'','Secretly too rough',NULL,'');
INSERT INTO "criticisms" VALUES(4,4,'','Secretly too rough',NULL,'');
CREATE TABLE draws (
  study_id TEXT NOT NULL,
  board TEXT NOT NULL,
  axis TEXT NOT NULL,
  bytes BLOB NOT NULL,
  PRIMARY KEY (study_id, board, axis),
  FOREIGN KEY (study_id, board) REFERENCES fits ON DELETE CASCADE
) STRICT;
CREATE TABLE erasures (
  participant_id INTEGER PRIMARY KEY REFERENCES participants,
  study_id TEXT NOT NULL REFERENCES studies,
  erased_at INTEGER NOT NULL,
  withdrawn INTEGER NOT NULL,  -- by the person themselves
  conversations INTEGER NOT NULL,
  messages INTEGER NOT NULL,
  votes INTEGER NOT NULL,
  attributes INTEGER NOT NULL,
  scrubbed_at INTEGER
) STRICT;
INSERT INTO "erasures" VALUES(4,'pilot',1798545823271,1,1,1,4,1,1798545823379);
CREATE TABLE fits (
  study_id TEXT NOT NULL REFERENCES studies,
  board TEXT NOT NULL,
  input_hash TEXT NOT NULL,
  cold INTEGER NOT NULL,  -- so its seed reproduces it
  fitted_at INTEGER NOT NULL,
  settings TEXT NOT NULL,  -- fit.toml, with the seed
  result TEXT NOT NULL,    -- JSON, with the diagnostics
  PRIMARY KEY (study_id, board)
) STRICT;
INSERT INTO "fits" VALUES('brought','default','6b3d2ee5dcd7ee4123e05c90d839f93046469b7708efefdec858a7dc165979f0',1,1798545821884,'# To make the board again: hustings fit votes.csv --settings fit.toml
models = ["x","y","z"]
axes = ["overall"]
controls = []
by = ["age"]
strata = []
cluster = false
side_bias = false
min_ess = 400.0
max_draws = 10000
seed = 1

[priors]
skill_sd = 1.5
tau_mean = 0.2
tie_level_sd = 0.25
tie_sd = 3.0
side_bias_sd = 0.25
control_sd = 1.0
','{"warnings":["the design effect is unreliable with fewer than 20 participants"],"axes":{"overall":{"votes":24,"tie_rate":0.166667,"nu":0.589684,"design_effect":0.819926,"uneven":[],"components":1,"unrated":[],"side_bias":null,"controls":{},"heterogeneity":{"age":{"tau":0.231858,"tau_sd":0.234819,"rank_shift":0.0,"p_value":0.11207433900344814,"levels":{"old":{"stratum":"age=old","votes":12,"tie_rate":0.25,"nu":0.619616},"young":{"stratum":"age=young","votes":12,"tie_rate":0.083333,"nu":0.577691}}}},"diagnostics":{"rhat_max":1.005264,"ess_min":940.437912,"divergences":0,"seconds":0.280084,"chains":4,"draws":290,"converged":true,"reweighted":false},"fragility":null,"strata":{"all":{"votes":24,"people":6,"population_share":1.0,"tie_rate":0.166667,"nu":0.598653,"models":[{"model":"x","winshare":1.49965,"winshare_sd":0.170698,"winshare_low":1.106915,"winshare_high":1.78618,"p_best":0.898276,"skill":1.094813,"skill_low":0.194021,"skill_high":1.990228,"elo":1190.188422,"elo_low":1033.704966,"elo_high":1345.738023,"rank":1,"rank_low":1,"rank_high":2,"votes":16,"component":0,"provisional":true},{"model":"y","winshare":1.051606,"winshare_sd":0.184374,"winshare_low":0.693438,"winshare_high":1.40528,"p_best":0.101724,"skill":0.115441,"skill_low":-0.695618,"skill_high":0.886794,"elo":1020.054133,"elo_low":879.158841,"elo_high":1154.051871,"rank":2,"rank_low":1,"rank_high":3,"votes":16,"component":0,"provisional":true},{"model":"z","winshare":0.448744,"winshare_sd":0.157743,"winshare_low":0.187346,"winshare_high":0.807847,"p_best":0.0,"skill":-1.210253,"skill_low":-2.244399,"skill_high":-0.356486,"elo":789.757448,"elo_low":610.108007,"elo_high":938.072087,"rank":3,"rank_low":2,"rank_high":3,"votes":16,"component":0,"provisional":true}],"head_to_head":[{"model_a":"x","model_b":"y","win":0.571581,"tie":0.191225,"loss":0.237194},{"model_a":"x","model_b":"z","win":0.763287,"tie":0.13834,"loss":0.098373},{"model_a":"y","model_b":"z","win":0.629256,"tie":0.179087,"loss":0.191657}]},"age=old":{"votes":12,"people":3,"population_share":0.5,"tie_rate":0.25,"nu":0.619616,"models":[{"model":"x","winshare":1.467925,"winshare_sd":0.191298,"winshare_low":1.03623,"winshare_high":1.779199,"p_best":0.87069,"skill":1.007105,"skill_low":0.061099,"skill_high":1.971314,"elo":1174.952013,"elo_low":1010.613952,"elo_high":1342.452318,"rank":1,"rank_low":1,"rank_high":2,"votes":8,"component":0,"provisional":true},{"model":"y","winshare":1.048163,"winshare_sd":0.202031,"winshare_low":0.652571,"winshare_high":1.445751,"p_best":0.125862,"skill":0.108201,"skill_low":-0.731633,"skill_high":0.992998,"elo":1018.796486,"elo_low":872.902311,"elo_high":1172.501391,"rank":2,"rank_low":1,"rank_high":3,"votes":8,"component":0,"provisional":true},{"model":"z","winshare":0.483912,"winshare_sd":0.183587,"winshare_low":0.197438,"winshare_high":0.919869,"p_best":0.003448,"skill":-1.115306,"skill_low":-2.145467,"skill_high":-0.14716,"elo":806.251506,"elo_low":627.294138,"elo_high":974.43576,"rank":3,"rank_low":2,"rank_high":3,"votes":8,"component":0,"provisional":true}]},"age=young":{"votes":12,"people":3,"population_share":0.5,"tie_rate":0.083333,"nu":0.577691,"models":[{"model":"x","winshare":1.531376,"winshare_sd":0.176832,"winshare_low":1.139216,"winshare_high":1.829275,"p_best":0.90431,"skill":1.18252,"skill_low":0.246701,"skill_high":2.293881,"elo":1205.424833,"elo_low":1042.856398,"elo_high":1398.487946,"rank":1,"rank_low":1,"rank_high":2,"votes":8,"component":0,"provisional":true},{"model":"y","winshare":1.055049,"winshare_sd":0.189199,"winshare_low":0.691431,"winshare_high":1.416744,"p_best":0.09569,"skill":0.12268,"skill_low":-0.715643,"skill_high":0.95731,"elo":1021.311781,"elo_low":875.680091,"elo_high":1166.30181,"rank":2,"rank_low":1,"rank_high":2,"votes":8,"component":0,"provisional":true},{"model":"z","winshare":0.413575,"winshare_sd":0.162976,"winshare_low":0.150808,"winshare_high":0.784455,"p_best":0.0,"skill":-1.305201,"skill_low":-2.40818,"skill_high":-0.400409,"elo":773.263389,"elo_low":581.656365,"elo_high":930.441848,"rank":3,"rank_low":3,"rank_high":3,"votes":8,"component":0,"provisional":true}]}}}}}');
INSERT INTO "fits" VALUES('pilot','default','09368bca26ede5ac9012472aa9d47ec8abd19c7d0cd9a872fb5670568caed266',1,1798545823494,'# To make the board again: hustings fit votes.csv --settings fit.toml
models = ["tuned","beta"]
axes = ["task","overall"]
controls = []
by = ["age"]
strata = []
cluster = true
side_bias = true
min_ess = 400.0
max_draws = 10000
seed = 1

[priors]
skill_sd = 1.5
tau_mean = 0.2
tie_level_sd = 0.25
tie_sd = 3.0
side_bias_sd = 0.25
control_sd = 1.0
','{"warnings":["votes by the same person are alike (design effect 2.20), and the intervals are widened to allow for it","the design effect is unreliable with fewer than 20 participants","factors with votes in fewer than two levels show only the prior for tau: age"],"axes":{"task":{"votes":2,"tie_rate":0.0,"nu":2.069805,"design_effect":2.198026,"uneven":[],"components":1,"unrated":[],"side_bias":{"mean":0.017293,"sd":0.247061,"low":-0.454896,"high":0.502133},"controls":{},"heterogeneity":{"age":{"tau":0.199977,"tau_sd":0.205616,"rank_shift":0.0,"p_value":1.0,"levels":{"18-34":{"stratum":"age=18-34","votes":2,"tie_rate":0.0,"nu":2.069805}}}},"diagnostics":{"rhat_max":0.999732,"ess_min":708.51613,"divergences":0,"seconds":0.041893,"chains":4,"draws":274,"converged":true,"reweighted":false},"fragility":null,"strata":{"all":{"votes":2,"people":2,"population_share":1.0,"tie_rate":0.0,"nu":2.069805,"models":[{"model":"tuned","winshare":0.509976,"winshare_sd":0.246429,"winshare_low":0.06388,"winshare_high":0.935199,"p_best":0.506387,"skill":0.047935,"skill_low":-1.722251,"skill_high":1.794325,"elo":1008.327078,"elo_low":700.814353,"elo_high":1311.70624,"rank":1,"rank_low":1,"rank_high":2,"votes":2,"component":0,"provisional":true},{"model":"beta","winshare":0.490024,"winshare_sd":0.246429,"winshare_low":0.064801,"winshare_high":0.93612,"p_best":0.493613,"skill":-0.047935,"skill_low":-1.794325,"skill_high":1.722251,"elo":991.672922,"elo_low":688.29376,"elo_high":1299.185647,"rank":2,"rank_low":1,"rank_high":2,"votes":2,"component":0,"provisional":true}],"head_to_head":[{"model_a":"tuned","model_b":"beta","win":0.415781,"tie":0.188389,"loss":0.39583}]},"age=18-34":{"votes":2,"people":2,"population_share":1.0,"tie_rate":0.0,"nu":2.069805,"models":[{"model":"tuned","winshare":0.509976,"winshare_sd":0.246429,"winshare_low":0.06388,"winshare_high":0.935199,"p_best":0.506387,"skill":0.047935,"skill_low":-1.722251,"skill_high":1.794325,"elo":1008.327078,"elo_low":700.814353,"elo_high":1311.70624,"rank":1,"rank_low":1,"rank_high":2,"votes":2,"component":0,"provisional":true},{"model":"beta","winshare":0.490024,"winshare_sd":0.246429,"winshare_low":0.064801,"winshare_high":0.93612,"p_best":0.493613,"skill":-0.047935,"skill_low":-1.794325,"skill_high":1.722251,"elo":991.672922,"elo_low":688.29376,"elo_high":1299.185647,"rank":2,"rank_low":1,"rank_high":2,"votes":2,"component":0,"provisional":true}]}}},"overall":{"votes":2,"tie_rate":0.0,"nu":2.112873,"design_effect":2.198026,"uneven":[],"components":1,"unrated":[],"side_bias":{"mean":0.028212,"sd":0.252843,"low":-0.456476,"high":0.524624},"controls":{},"heterogeneity":{"age":{"tau":0.200971,"tau_sd":0.193585,"rank_shift":0.0,"p_value":1.0,"levels":{"18-34":{"stratum":"age=18-34","votes":2,"tie_rate":0.0,"nu":2.112873}}}},"diagnostics":{"rhat_max":1.004728,"ess_min":968.243672,"divergences":0,"seconds":0.017907,"chains":4,"draws":274,"converged":true,"reweighted":false},"fragility":null,"strata":{"all":{"votes":2,"people":2,"population_share":1.0,"tie_rate":0.0,"nu":2.112873,"models":[{"model":"tuned","winshare":0.500085,"winshare_sd":0.237391,"winshare_low":0.070952,"winshare_high":0.942646,"p_best":0.497263,"skill":0.022268,"skill_low":-1.605057,"skill_high":1.67021,"elo":1003.868385,"elo_low":721.173041,"elo_high":1290.145237,"rank":1,"rank_low":1,"rank_high":2,"votes":2,"component":0,"provisional":true},{"model":"beta","winshare":0.499915,"winshare_sd":0.237391,"winshare_low":0.057354,"winshare_high":0.929048,"p_best":0.502737,"skill":-0.022268,"skill_low":-1.67021,"skill_high":1.605057,"elo":996.131615,"elo_low":709.854763,"elo_high":1278.826959,"rank":2,"rank_low":1,"rank_high":2,"votes":2,"component":0,"provisional":true}],"head_to_head":[{"model_a":"tuned","model_b":"beta","win":0.395674,"tie":0.208822,"loss":0.395504}]},"age=18-34":{"votes":2,"people":2,"population_share":1.0,"tie_rate":0.0,"nu":2.112873,"models":[{"model":"tuned","winshare":0.500085,"winshare_sd":0.237391,"winshare_low":0.070952,"winshare_high":0.942646,"p_best":0.497263,"skill":0.022268,"skill_low":-1.605057,"skill_high":1.67021,"elo":1003.868385,"elo_low":721.173041,"elo_high":1290.145237,"rank":1,"rank_low":1,"rank_high":2,"votes":2,"component":0,"provisional":true},{"model":"beta","winshare":0.499915,"winshare_sd":0.237391,"winshare_low":0.057354,"winshare_high":0.929048,"p_best":0.502737,"skill":-0.022268,"skill_low":-1.67021,"skill_high":1.605057,"elo":996.131615,"elo_low":709.854763,"elo_high":1278.826959,"rank":2,"rank_low":1,"rank_high":2,"votes":2,"component":0,"provisional":true}]}}}}}');
CREATE TABLE flags (
  conversation_id INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  flag TEXT NOT NULL,
  PRIMARY KEY (conversation_id, turn),
  FOREIGN KEY (conversation_id, turn) REFERENCES turns ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
INSERT INTO "flags" VALUES(2,0,'throwaway_opening');
CREATE TABLE imported_votes (
  study_id TEXT NOT NULL REFERENCES studies,
  model_a TEXT NOT NULL,
  model_b TEXT NOT NULL,
  axis TEXT NOT NULL,
  choice TEXT NOT NULL CHECK (choice IN ('a', 'tie', 'b')),
  count INTEGER NOT NULL,
  participant TEXT NOT NULL,  -- empty if unknown
  levels TEXT NOT NULL        -- as a stratum's name, or empty
) STRICT;
INSERT INTO "imported_votes" VALUES('brought','x','y','overall','tie',1,'worker-0','age=young');
INSERT INTO "imported_votes" VALUES('brought','y','z','overall','a',1,'worker-0','age=young');
INSERT INTO "imported_votes" VALUES('brought','z','x','overall','b',1,'worker-0','age=young');
INSERT INTO "imported_votes" VALUES('brought','x','y','overall','a',1,'worker-0','age=young');
INSERT INTO "imported_votes" VALUES('brought','y','z','overall','a',1,'worker-1','age=old');
INSERT INTO "imported_votes" VALUES('brought','z','x','overall','a',1,'worker-1','age=old');
INSERT INTO "imported_votes" VALUES('brought','x','y','overall','a',1,'worker-1','age=old');
INSERT INTO "imported_votes" VALUES('brought','y','z','overall','tie',1,'worker-1','age=old');
INSERT INTO "imported_votes" VALUES('brought','z','x','overall','b',1,'worker-2','age=young');
INSERT INTO "imported_votes" VALUES('brought','x','y','overall','a',1,'worker-2','age=young');
INSERT INTO "imported_votes" VALUES('brought','y','z','overall','a',1,'worker-2','age=young');
INSERT INTO "imported_votes" VALUES('brought','z','x','overall','b',1,'worker-2','age=young');
INSERT INTO "imported_votes" VALUES('brought','x','y','overall','a',1,'worker-3','age=old');
INSERT INTO "imported_votes" VALUES('brought','y','z','overall','a',1,'worker-3','age=old');
INSERT INTO "imported_votes" VALUES('brought','z','x','overall','tie',1,'worker-3','age=old');
INSERT INTO "imported_votes" VALUES('brought','x','y','overall','a',1,'worker-3','age=old');
INSERT INTO "imported_votes" VALUES('brought','y','z','overall','a',1,'worker-4','age=young');
INSERT INTO "imported_votes" VALUES('brought','z','x','overall','b',1,'worker-4','age=young');
INSERT INTO "imported_votes" VALUES('brought','x','y','overall','a',1,'worker-4','age=young');
INSERT INTO "imported_votes" VALUES('brought','y','z','overall','a',1,'worker-4','age=young');
INSERT INTO "imported_votes" VALUES('brought','z','x','overall','a',1,'worker-5','age=old');
INSERT INTO "imported_votes" VALUES('brought','x','y','overall','tie',1,'worker-5','age=old');
INSERT INTO "imported_votes" VALUES('brought','y','z','overall','a',1,'worker-5','age=old');
INSERT INTO "imported_votes" VALUES('brought','z','x','overall','b',1,'worker-5','age=old');
CREATE TABLE invitations (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  study_id TEXT NOT NULL REFERENCES studies,
  hash TEXT NOT NULL UNIQUE,
  run TEXT NOT NULL,
  label TEXT NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;
INSERT INTO "invitations" VALUES(1,'pilot','8a2b2f8ff5160111812db3acfccee13125e85f3d207dbf92c9d25f772e620372','main','Desk 4',1798545823416);
CREATE TABLE judgments (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  conversation_id INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
  participant_id INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
  study_id TEXT NOT NULL REFERENCES studies,
  layout TEXT,
  judged_at INTEGER NOT NULL,
  excluded_because TEXT,  -- an admin's reason why this one does not count
  UNIQUE (conversation_id, participant_id)
) STRICT;
INSERT INTO "judgments" VALUES(1,1,1,'pilot',NULL,1798545822589,NULL);
INSERT INTO "judgments" VALUES(2,2,2,'pilot',NULL,1798545822844,NULL);
INSERT INTO "judgments" VALUES(3,3,3,'pilot',NULL,1798545823100,NULL);
CREATE TABLE label_misses (
  conversation_id INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
  labeller_id INTEGER NOT NULL REFERENCES labellers,
  missed_at INTEGER NOT NULL,
  PRIMARY KEY (conversation_id, labeller_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "label_misses" VALUES(1,1,1798545823591);
CREATE TABLE labellers (
  id INTEGER PRIMARY KEY,
  study_id TEXT NOT NULL REFERENCES studies,
  judge TEXT NOT NULL,
  model TEXT NOT NULL,           -- the provider's name for it
  prompt_version TEXT NOT NULL,  -- a hash of the prompt, with its taxonomy
  taxonomy TEXT NOT NULL,        -- the file itself
  used_at INTEGER NOT NULL,
  UNIQUE (study_id, judge, model, prompt_version)
) STRICT;
INSERT INTO "labellers" VALUES(1,'pilot','labeller','labeller-1','9df37e22ca7b','# What a judge model is asked about each conversation (docs/labels.md).
#
# Each list takes 2 to 30 labels. A label becomes a level in boards and exports, so keep it short. Any change to the
# words makes a new set of labels; comments and layout do not.

# What the person wanted done.

[[task_types]]
name = "Information seeking"
description = "Asking for facts or an explanation"

[[task_types]]
name = "Advice"
description = "Asking what to do, choose or buy"

[[task_types]]
name = "Planning"
description = "Making a schedule, itinerary, budget or other plan"

[[task_types]]
name = "Technical help"
description = "Writing or fixing code, or getting a device or program to work"

[[task_types]]
name = "Problem solving"
description = "Calculating, reasoning through a puzzle, or analysing data"

[[task_types]]
name = "Practical writing"
description = "Drafting, editing, summarising or translating a text"

[[task_types]]
name = "Creative writing"
description = "Stories, poems, jokes and role play"

[[task_types]]
name = "Brainstorming"
description = "Asking for a range of ideas or names"

[[task_types]]
name = "Discussion"
description = "Exchanging opinions, debating or chatting"

[[task_types]]
name = "Emotional support"
description = "Talking through feelings or worries"

[[task_types]]
name = "Other"
description = "None of these"

# What it was about.

[[domains]]
name = "Health"
description = "Medicine, fitness and mental health"

[[domains]]
name = "Technology"
description = "Computers, software, devices and AI"

[[domains]]
name = "Science"
description = "Natural science, mathematics and engineering"

[[domains]]
name = "Work"
description = "Jobs, careers and business"

[[domains]]
name = "Money"
description = "Personal finance, shopping and the economy"

[[domains]]
name = "Education"
description = "Schools, studying and learning languages"

[[domains]]
name = "Politics and law"
description = "Government, news, social issues and legal matters"

[[domains]]
name = "Humanities"
description = "History, philosophy and religion"

[[domains]]
name = "Arts and entertainment"
description = "Books, film, music, games and hobbies"

[[domains]]
name = "Sport"
description = "Teams, players, rules and results"

[[domains]]
name = "Travel"
description = "Places, trips and transport"

[[domains]]
name = "Food"
description = "Cooking, eating and drinking"

[[domains]]
name = "Home"
description = "Housework, repairs, gardens, cars and pets"

[[domains]]
name = "Relationships"
description = "Family, friends, dating and parenting"

[[domains]]
name = "Other"
description = "None of these"

# The three scales. Each has five anchors, from 1 to 5.

[complexity]
question = "How demanding was what the person asked for?"
anchors = [
  "Trivial, or one well-known fact",
  "Simple, with one step",
  "Several steps or constraints",
  "Needs specialist knowledge or careful reasoning",
  "Hard even for an expert",
]

[goal_achievement]
question = "How fully did the person get what they wanted, from either assistant?"
anchors = ["Not at all", "A little", "Partly", "Mostly", "Fully"]

[engagement]
question = "How involved was the person?"
anchors = [
  "Filler, with no real interest",
  "Brief messages that ignore the replies",
  "Real questions, with little follow-up",
  "Follows up on the replies",
  "Builds on the replies, with detail of their own",
]
',1798545823564);
CREATE TABLE labelling_jobs (
  study_id TEXT PRIMARY KEY REFERENCES studies,
  labeller_id INTEGER NOT NULL REFERENCES labellers,
  started_at INTEGER NOT NULL,
  planned INTEGER NOT NULL,
  max_cost INTEGER,
  labelled INTEGER NOT NULL DEFAULT 0,
  first_try INTEGER NOT NULL DEFAULT 0,
  failed INTEGER NOT NULL DEFAULT 0,
  unanswered INTEGER NOT NULL DEFAULT 0,
  calls INTEGER NOT NULL DEFAULT 0,
  spent INTEGER NOT NULL DEFAULT 0,  -- with the worst case of calls under way
  ending TEXT,
  advice TEXT NOT NULL DEFAULT '',   -- never a provider's words, which may quote a participant
  stop_asked INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO "labelling_jobs" VALUES('pilot',1,1798545823563,2,20000,1,1,0,1,2,25,'finished','the provider refuses the request: check model, parameters, extra_body and token_cap_name (HTTP 400: bad_request)',0);
CREATE TABLE labels (
  labeller_id INTEGER NOT NULL REFERENCES labellers,
  conversation_id INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
  task_type TEXT,
  domain TEXT,
  complexity INTEGER,
  goal_achievement INTEGER,
  engagement INTEGER,
  failure TEXT,
  attempts INTEGER NOT NULL,
  labelled_at INTEGER NOT NULL,
  PRIMARY KEY (labeller_id, conversation_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "labels" VALUES(1,3,'Advice','Food',2,4,3,NULL,1,1798545823588);
CREATE TABLE model_spending (
  study_id TEXT NOT NULL REFERENCES studies,
  model TEXT NOT NULL,
  spent INTEGER NOT NULL,
  held INTEGER NOT NULL,   -- the part of it that is the worst case of calls under way
  calls INTEGER NOT NULL,  -- that have ended at a cost
  PRIMARY KEY (study_id, model)
) STRICT, WITHOUT ROWID;
INSERT INTO "model_spending" VALUES('pilot','beta',125,0,5);
INSERT INTO "model_spending" VALUES('pilot','judge',100,0,4);
INSERT INTO "model_spending" VALUES('pilot','labeller',25,0,1);
INSERT INTO "model_spending" VALUES('pilot','large',300,0,10);
INSERT INTO "model_spending" VALUES('pilot','small',450,0,10);
CREATE TABLE panel_choices (
  task_id INTEGER NOT NULL REFERENCES panel_tasks ON DELETE CASCADE,
  vicarious INTEGER NOT NULL,  -- a prediction, which is never a vote
  axis TEXT NOT NULL,
  choice TEXT NOT NULL CHECK (choice IN ('a', 'tie', 'b')),
  PRIMARY KEY (task_id, vicarious, axis)
) STRICT, WITHOUT ROWID;
INSERT INTO "panel_choices" VALUES(1,0,'overall','b');
INSERT INTO "panel_choices" VALUES(1,0,'task','b');
INSERT INTO "panel_choices" VALUES(2,0,'overall','a');
INSERT INTO "panel_choices" VALUES(2,0,'task','a');
INSERT INTO "panel_choices" VALUES(3,0,'overall','a');
INSERT INTO "panel_choices" VALUES(3,0,'task','a');
CREATE TABLE panel_items (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  public_id TEXT NOT NULL UNIQUE,  -- the conversation's, if there is one
  study_id TEXT NOT NULL REFERENCES studies,
  conversation_id INTEGER UNIQUE REFERENCES conversations ON DELETE CASCADE,
  author_id INTEGER REFERENCES participants,
  source_id TEXT,    -- its name in the imported file
  source_hash TEXT,  -- of what the file said, to know it again
  model_a TEXT NOT NULL,
  model_b TEXT NOT NULL,
  place INTEGER NOT NULL,  -- drawn at random: the order in which panels are filled
  approval TEXT NOT NULL DEFAULT 'pending',
  text_removed INTEGER NOT NULL DEFAULT 0,
  UNIQUE (study_id, source_id)
) STRICT;
INSERT INTO "panel_items" VALUES(1,'9e642dd06dff6c731adbcd54','pilot',NULL,NULL,'c0','282cc2788ad44350800506620646e7ed7595475a1f50a6d34d59bbcab0e9c51f','beta','tuned',4919546696905813163,'approved',0);
INSERT INTO "panel_items" VALUES(2,'90547149c998b3479c7344ef','pilot',NULL,NULL,'c1','3c25ec636f2d7c704d0ac2f023585d3fd19695f6f26ab913f5ce60d3be253d44','beta','tuned',-4835921564313904605,'approved',0);
CREATE TABLE panel_seatings (
  study_id TEXT PRIMARY KEY REFERENCES studies,
  version INTEGER NOT NULL,
  revision INTEGER NOT NULL
) STRICT;
INSERT INTO "panel_seatings" VALUES('pilot',2,0);
CREATE TABLE panel_seats (
  item_id INTEGER NOT NULL REFERENCES panel_items ON DELETE CASCADE,
  stratum TEXT NOT NULL,
  study_id TEXT NOT NULL,
  place INTEGER NOT NULL,
  taken INTEGER NOT NULL,
  judged INTEGER NOT NULL,
  PRIMARY KEY (item_id, stratum)
) STRICT, WITHOUT ROWID;
INSERT INTO "panel_seats" VALUES(1,'all','pilot',4919546696905813163,2,2);
INSERT INTO "panel_seats" VALUES(2,'all','pilot',-4835921564313904605,2,2);
CREATE TABLE panel_tasks (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  public_id TEXT NOT NULL UNIQUE,
  item_id INTEGER NOT NULL REFERENCES panel_items ON DELETE CASCADE,
  participant_id INTEGER NOT NULL REFERENCES participants,
  study_id TEXT NOT NULL,
  version INTEGER NOT NULL,
  swapped INTEGER NOT NULL,  -- the author's side b is shown as a
  predicts TEXT,             -- the group that the vicarious judgment is about
  state TEXT NOT NULL DEFAULT 'open',
  held_since INTEGER,  -- none once an abandoned task has given up its seat
  shown_at INTEGER,
  ended_at INTEGER,
  attention_expected TEXT,
  attention_answer TEXT,
  layout TEXT,
  report TEXT,  -- its reason
  UNIQUE (item_id, participant_id),
  FOREIGN KEY (study_id, version) REFERENCES study_versions
) STRICT;
INSERT INTO "panel_tasks" VALUES(1,'8debdebf9f69a49889fc8631',2,1,'pilot',1,0,NULL,'judged',NULL,1798545822621,1798545822633,NULL,NULL,NULL,NULL);
INSERT INTO "panel_tasks" VALUES(2,'bb8a7225cf4cc25c975f7404',2,2,'pilot',1,1,NULL,'judged',NULL,1798545822876,1798545822881,NULL,NULL,NULL,NULL);
INSERT INTO "panel_tasks" VALUES(3,'a9da51438c124e7f0f91b6ec',1,3,'pilot',2,1,NULL,'judged',NULL,1798545823117,1798545823120,NULL,NULL,NULL,NULL);
CREATE TABLE panel_turns (
  item_id INTEGER NOT NULL REFERENCES panel_items ON DELETE CASCADE,
  turn INTEGER NOT NULL,
  a_cut INTEGER NOT NULL,
  a_refused INTEGER NOT NULL,
  b_cut INTEGER NOT NULL,
  b_refused INTEGER NOT NULL,
  text TEXT NOT NULL,
  a TEXT NOT NULL,
  b TEXT NOT NULL,
  PRIMARY KEY (item_id, turn)
) STRICT;
INSERT INTO "panel_turns" VALUES(1,0,0,0,0,0,'Question 0','Plain answer 0','Fancy answer 0');
INSERT INTO "panel_turns" VALUES(2,0,0,0,0,0,'Question 1','Plain answer 1','Fancy answer 1');
CREATE TABLE participant_tokens (
  id INTEGER PRIMARY KEY,
  hash TEXT NOT NULL UNIQUE,
  participant_id INTEGER NOT NULL REFERENCES participants
) STRICT;
INSERT INTO "participant_tokens" VALUES(1,'9254dda39a26213f7cb48f89ffdcb27edf89f9a9db25bca206364be4128a10d1',1);
INSERT INTO "participant_tokens" VALUES(2,'223edd435e7bd03606dc40c1a11ebd31e738812122ed99d2c162f77d5da0aa90',2);
INSERT INTO "participant_tokens" VALUES(3,'ca143aa569a5198e003051a0d388178f48e4a8394a76b8e637ab12e1bb79ba69',3);
INSERT INTO "participant_tokens" VALUES(4,'5194b4bd10fd855c05e5f1937fb0499738d089c28b659b863608bbacd939118d',4);
CREATE TABLE participants (
  id INTEGER PRIMARY KEY,
  study_id TEXT NOT NULL REFERENCES studies,
  pseudonym TEXT NOT NULL UNIQUE,  -- their name in exports and the console
  version INTEGER NOT NULL,        -- of the study, when they joined
  consent_version TEXT NOT NULL REFERENCES consent_texts,
  run TEXT NOT NULL DEFAULT 'main',
  levels TEXT NOT NULL,  -- as a stratum's name, or empty
  arrived_at INTEGER NOT NULL DEFAULT 0,
  joined_at INTEGER NOT NULL,
  active_at INTEGER NOT NULL,
  waiting_since INTEGER,
  ended_at INTEGER,
  state TEXT NOT NULL DEFAULT 'active',
  exit TEXT,
  done INTEGER NOT NULL DEFAULT 0,
  warnings INTEGER NOT NULL DEFAULT 0,
  skips INTEGER NOT NULL DEFAULT 0,
  voids_in_a_row INTEGER NOT NULL DEFAULT 0,
  spent INTEGER NOT NULL DEFAULT 0,
  reserved INTEGER NOT NULL DEFAULT 0,
  signals INTEGER NOT NULL DEFAULT 0,  -- a bit for each Signal
  review TEXT,
  returned INTEGER NOT NULL DEFAULT 0,  -- their submission, on the platform
  erased INTEGER NOT NULL DEFAULT 0,
  left_out TEXT,  -- why their votes do not count, which follows from the columns above
  pay_decision TEXT,
  extra_bonus INTEGER NOT NULL DEFAULT 0
, tasks_done INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "participants" VALUES(1,'pilot','pca0e13c27e2165b2',1,'b581b41a97a6','main','age=18-34',1798545822465,1798545822476,1798545822633,NULL,1798545822633,'finished','completed',1,0,0,0,175,0,8,NULL,0,0,NULL,NULL,0,1);
INSERT INTO "participants" VALUES(2,'pilot','pf90dbf81e8e6208e',1,'b581b41a97a6','main','age=55+',1798545822651,1798545822656,1798545822881,NULL,1798545822882,'finished','completed',1,1,0,0,350,0,8,'excluded',0,0,'participant_excluded',NULL,0,1);
INSERT INTO "participants" VALUES(3,'pilot','pbcc35799910214a3',2,'b581b41a97a6','main','age=18-34',1798545823014,1798545823024,1798545823120,NULL,1798545823120,'finished','completed',1,0,0,0,175,0,8,NULL,0,0,NULL,NULL,0,1);
INSERT INTO "participants" VALUES(4,'pilot','pf4207ee7ad58f1dd',2,'b581b41a97a6','main','',1798545823128,1798545823135,1798545823252,NULL,1798545823252,'withdrawn','completed',1,0,0,0,175,0,0,NULL,0,1,NULL,NULL,0,1);
CREATE TABLE pay_lines (
  list_id INTEGER NOT NULL REFERENCES pay_lists ON DELETE CASCADE,
  participant_id INTEGER NOT NULL REFERENCES participants,
  recruitment_id TEXT NOT NULL,
  reward INTEGER NOT NULL,  -- on a bonus list, a reward that could not be approved
  bonus INTEGER NOT NULL,
  PRIMARY KEY (list_id, participant_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "pay_lines" VALUES(1,1,'247d4429cb21e7b3c328228d',3000000,0);
INSERT INTO "pay_lines" VALUES(1,2,'0d4a208ceaabdf35f4d448f8',3000000,0);
INSERT INTO "pay_lines" VALUES(1,3,'a834528a13c1a2aec76b4d0d',3000000,0);
INSERT INTO "pay_lines" VALUES(1,4,'f4674a9750641cf85802eb92',3000000,0);
CREATE TABLE pay_lists (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  study_id TEXT NOT NULL REFERENCES studies,
  kind TEXT NOT NULL,
  author TEXT NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;
INSERT INTO "pay_lists" VALUES(1,'pilot','approve','admin token',1798545823430);
CREATE TABLE permissions (
  participant_id INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
  name TEXT NOT NULL,
  PRIMARY KEY (participant_id, name)
) STRICT, WITHOUT ROWID;
INSERT INTO "permissions" VALUES(1,'release_text');
INSERT INTO "permissions" VALUES(1,'share_attributes');
INSERT INTO "permissions" VALUES(2,'release_text');
INSERT INTO "permissions" VALUES(2,'share_attributes');
INSERT INTO "permissions" VALUES(3,'release_text');
INSERT INTO "permissions" VALUES(3,'share_attributes');
CREATE TABLE platform_levels (
  participant_id INTEGER PRIMARY KEY REFERENCES participants,
  levels TEXT NOT NULL
) STRICT;
INSERT INTO "platform_levels" VALUES(1,'age=18-34');
INSERT INTO "platform_levels" VALUES(2,'age=18-34');
INSERT INTO "platform_levels" VALUES(3,'age=18-34');
CREATE TABLE refinement_steps (
  id INTEGER PRIMARY KEY,
  call_id INTEGER NOT NULL REFERENCES refinements ON DELETE CASCADE,
  number INTEGER NOT NULL,
  perspective TEXT NOT NULL,
  prompt TEXT NOT NULL,
  output TEXT NOT NULL,
  output_ended INTEGER NOT NULL,
  new_prompt TEXT,  -- none if it is the same
  problem TEXT NOT NULL
) STRICT;
INSERT INTO "refinement_steps" VALUES(1,2,1,'','Be helpful.','Rough work of 10.',0,'Improved +','');
INSERT INTO "refinement_steps" VALUES(2,3,1,'','Be helpful.','Rough work of 10.',0,'Improved +','');
INSERT INTO "refinement_steps" VALUES(3,5,1,'','Be helpful.','Rough work of 10.',0,'Improved +','');
INSERT INTO "refinement_steps" VALUES(4,7,1,'','Be helpful.','Rough work of 10.',0,'Improved +','');
CREATE TABLE refinements (
  call_id INTEGER PRIMARY KEY REFERENCES calls ON DELETE CASCADE,
  cost INTEGER NOT NULL DEFAULT 0,  -- with the worst case of errands under way
  errands INTEGER NOT NULL DEFAULT 0,
  failed_errands INTEGER NOT NULL DEFAULT 0,
  input_tokens INTEGER NOT NULL DEFAULT 0,  -- as far as providers told
  output_tokens INTEGER NOT NULL DEFAULT 0,
  ending TEXT,      -- none if it was cancelled first
  changed INTEGER,  -- the answer's prompt is not the first
  prompt TEXT       -- the answer's
) STRICT;
INSERT INTO "refinements" VALUES(2,90,3,0,50,20,'out_of_steps',1,'Improved +');
INSERT INTO "refinements" VALUES(3,90,3,0,50,20,'out_of_steps',1,'Improved +');
INSERT INTO "refinements" VALUES(5,90,3,0,50,20,'out_of_steps',1,'Improved +');
INSERT INTO "refinements" VALUES(7,90,3,0,50,20,'out_of_steps',1,'Improved +');
CREATE TABLE replies (
  conversation_id INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  side INTEGER NOT NULL CHECK (side IN (0, 1)),
  status TEXT NOT NULL DEFAULT 'streaming',
  revision INTEGER NOT NULL DEFAULT 0,
  cut INTEGER NOT NULL DEFAULT 0,
  refused INTEGER NOT NULL DEFAULT 0,
  text TEXT NOT NULL DEFAULT '',  -- as the model wrote it
  shown TEXT,                     -- what the participant saw, where that differs
  PRIMARY KEY (conversation_id, turn, side),
  FOREIGN KEY (conversation_id, turn) REFERENCES turns ON DELETE CASCADE
) STRICT;
INSERT INTO "replies" VALUES(1,0,0,'done',0,0,0,'A fair answer.',NULL);
INSERT INTO "replies" VALUES(1,0,1,'done',0,0,0,'Polished work of 25.',NULL);
INSERT INTO "replies" VALUES(2,0,0,'done',0,0,0,'Polished work of 25.',NULL);
INSERT INTO "replies" VALUES(2,0,1,'done',0,0,0,'A fair answer.',NULL);
INSERT INTO "replies" VALUES(2,1,0,'done',0,0,0,'Polished work of 25.',NULL);
INSERT INTO "replies" VALUES(2,1,1,'done',0,0,0,'A fair answer.',NULL);
INSERT INTO "replies" VALUES(3,0,0,'done',0,0,0,'Polished work of 25.',NULL);
INSERT INTO "replies" VALUES(3,0,1,'done',0,0,0,'A fair answer.',NULL);
CREATE TABLE reports (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  conversation_id INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
  at INTEGER NOT NULL,
  about_a INTEGER NOT NULL,
  about_b INTEGER NOT NULL,
  reason TEXT NOT NULL,
  skipped INTEGER NOT NULL,
  handled INTEGER NOT NULL DEFAULT 0,
  note TEXT NOT NULL
) STRICT;
INSERT INTO "reports" VALUES(1,2,1798545822827,1,0,'harmful',0,0,'It''s "odd"');
CREATE TABLE reviews (
  participant_id INTEGER NOT NULL REFERENCES participants,
  at INTEGER NOT NULL,
  author TEXT NOT NULL,
  decision TEXT,
  reason TEXT NOT NULL
) STRICT;
INSERT INTO "reviews" VALUES(2,1798545823400,'admin token','excluded','Careless throughout');
CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
INSERT INTO "secrets" VALUES('tickets','b6da43d4c8e70704dcd8b36d25d51c144c3b2cd65309315c31d60459417001d8');
INSERT INTO "secrets" VALUES('imported voters','1a3bd6994e831ec2fdb8ca3e0775534a7fd60354db9de40c4a17e0584e1af059');
CREATE TABLE sessions (
  hash TEXT PRIMARY KEY,
  account TEXT NOT NULL COLLATE NOCASE REFERENCES accounts,
  expires_at INTEGER NOT NULL
) STRICT;
INSERT INTO "sessions" VALUES('937f67bd3c6fd910fbad401d9d1e6b67b9e2f7a3887f40c2ba75ca76aeecce5a','lead',1798589022340);
CREATE TABLE sides (
  conversation_id INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
  side INTEGER NOT NULL CHECK (side IN (0, 1)),
  model TEXT NOT NULL,
  failed INTEGER NOT NULL DEFAULT 0,  -- its provider is why the conversation is void
  self_named INTEGER NOT NULL DEFAULT 0,
  reported INTEGER NOT NULL DEFAULT 0,
  -- Style, summed over its replies.
  length INTEGER NOT NULL DEFAULT 0,
  headers INTEGER NOT NULL DEFAULT 0,
  lists INTEGER NOT NULL DEFAULT 0,
  bold INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (conversation_id, side)
) STRICT, WITHOUT ROWID;
INSERT INTO "sides" VALUES(1,0,'beta',0,0,0,14,0,0,0);
INSERT INTO "sides" VALUES(1,1,'tuned',0,0,0,20,0,0,0);
INSERT INTO "sides" VALUES(2,0,'tuned',0,0,1,40,0,0,0);
INSERT INTO "sides" VALUES(2,1,'beta',0,0,0,28,0,0,0);
INSERT INTO "sides" VALUES(3,0,'tuned',0,0,0,20,0,0,0);
INSERT INTO "sides" VALUES(3,1,'beta',0,0,0,14,0,0,0);
CREATE TABLE sign_in_links (
  hash TEXT PRIMARY KEY,
  account TEXT COLLATE NOCASE REFERENCES accounts,  -- none for the link that makes the first admin
  expires_at INTEGER NOT NULL
) STRICT;
INSERT INTO "sign_in_links" VALUES('6a88abee107fb4efb3414bb3119c5e8ca9bf96723432648b409f26e3a6c74ebd',NULL,1798718621892);
INSERT INTO "sign_in_links" VALUES('66c73e8c4d11c0ad7cbb25bac7a8c49e54a63cc21cd9a494a8e07f9c21685ead','analyst',1798718622351);
CREATE TABLE studies (
  id TEXT PRIMARY KEY,
  kind TEXT NOT NULL,
  state TEXT NOT NULL,
  published INTEGER NOT NULL,
  version INTEGER NOT NULL,
  frozen_version INTEGER,  -- the one that was first opened
  piloting INTEGER NOT NULL DEFAULT 0,
  admitting INTEGER NOT NULL DEFAULT 0,  -- as last noted, so that a change is acted on once
  pause_due INTEGER NOT NULL DEFAULT 0,  -- of the Prolific study
  prolific_paused_at INTEGER,
  looks INTEGER NOT NULL DEFAULT 0,  -- that the stopping rule has had
  rule_met_at INTEGER,
  submissions_at INTEGER,
  demographics_at INTEGER,
  revision INTEGER NOT NULL DEFAULT 0,  -- rises whenever votes already cast start or stop counting
  created_at INTEGER NOT NULL
) STRICT;
INSERT INTO "studies" VALUES('brought','imported','closed',0,1,NULL,0,0,0,NULL,0,NULL,NULL,NULL,0,1798545821779);
INSERT INTO "studies" VALUES('pilot','real','closed',0,2,1,0,0,0,NULL,0,NULL,1798545823420,1798545823421,3,1798545821860);
CREATE TABLE study_versions (
  study_id TEXT NOT NULL REFERENCES studies,
  version INTEGER NOT NULL,
  source TEXT NOT NULL,      -- JSON of what the file said
  definition TEXT NOT NULL,  -- JSON with every default filled in: the protocol
  text TEXT NOT NULL,        -- the file itself
  population_text TEXT,      -- and the table that it names
  from_file INTEGER NOT NULL,  -- on the server, rather than from the console
  author TEXT NOT NULL,
  reason TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  PRIMARY KEY (study_id, version)
) STRICT;
INSERT INTO "study_versions" VALUES('brought',1,'{"study":{"id":"brought","title":"","state":"closed","published":false},"fit":{"by":["age"],"strata":[],"cluster":false,"side_bias":false,"min_ess":400.0,"max_draws":10000,"seed":1,"priors":{"skill_sd":1.5,"tau_mean":0.2,"tie_level_sd":0.25,"tie_sd":3.0,"side_bias_sd":0.25,"control_sd":1.0}},"attributes":[{"name":"age","levels":["old","young"]}],"models":[{"name":"x","api":"practice"},{"name":"y","api":"practice"},{"name":"z","api":"practice"}],"axes":[{"name":"overall"}],"population table":null}','{"settings":{"attributes":[{"name":"age","levels":[{"level":"old"},{"level":"young"}]}],"axes":[{"name":"overall"}],"failures":{"attempts":5,"probe_seconds":2,"retry_seconds":120,"voids_in_a_row":2,"wait_seconds":120},"fit":{"cluster":false,"side_bias":false,"strata":[],"by":["age"],"min_ess":400.0,"max_draws":10000,"seed":1,"priors":{"skill_sd":1.5,"tau_mean":0.2,"tie_level_sd":0.25,"tie_sd":3.0,"side_bias_sd":0.25,"control_sd":1.0}},"panel":{"size":0,"tasks":5,"vicarious":false},"pay":{"bonus":0,"bonus_per_conversation":0,"bonus_per_task":0,"currency":"GBP","fee_percent":33.3,"minutes":20,"reward":0,"screened_out":0},"permissions":[{"label":"Other participants may read my conversations and judge them too.","name":"panel"},{"label":"My conversations may be published for research, with personal details removed.","name":"release_text"},{"label":"My answers about myself may be published for research beside my choices, under a random code. Rare combinations of answers are left out.","name":"share_attributes"}],"quality":{"attention_checks":0,"judge_warns":false,"max_attention_failures":2,"one_side_conversations":4,"pasted_share":0.5,"speeding_seconds":5},"recruitment":{"entry":"open","quota_rule":"every","release_minutes":60},"stopping":{"first_look":500,"look_every":250},"study":{"aim":"close_matches","aim_stratum":"all","consent":"This study finds out which AI chat models people prefer. You will chat with two unnamed models at once, and then say which did better.{panel}\n\n### What we keep\nWe store your messages, the replies, your choices and your answers to a few questions about you. Those may cover sensitive matters, such as ethnicity and politics, and you can decline each one. To check the quality of the work, we time it, and count how much text is pasted and how often you leave the page. If a study platform sent you, we keep its id for you, so that you can be paid. We store no name and no IP address. Results are published for groups of people. Your choices between the models may also be published for research, under a random code, without your messages or your answers about yourself unless you permit that.\n\n### Who sees your messages\nThe research team can read them. To get replies, and to sort them by topic, we send them to the providers of the models in this study, who may be outside companies: {providers}. Please do not write anything that could identify you or anyone else.\n\n### Your choice\nReplies come from AI models, and may be wrong or upsetting. You can report one. Taking part is voluntary: you can stop at any time, and withdraw from this page, which erases your messages, answers and choices. To ask a question, or to have your data erased later, contact {contact}.\n\nBy agreeing, you confirm that you are **18 or older** and that you consent to this use of your data.\n","contact":"the person or service that sent you this link","conversations":5,"debrief":"Your choices are combined with other people''s to rank the models, and to learn whether different groups of people prefer different ones. The names were hidden so that they could not sway you.\n\nIf anything troubled you, or you would like your data erased, contact {contact}.\n","instructions":"1. **Talk about anything you like.** Something that you really want to know or get done works best. Each message goes to two models, A and B.\n2. **Carry on the conversation.** Read both replies, then follow up. Each model sees only its own replies.\n3. **Say which did better.** Choose a tie when you see no real difference.\n\nPlease write each message afresh, and do not ask the models who they are. An opening such as \"hi\", a run of one-word messages, or a long message sent twice may bring a warning.\n","joins_per_minute":600,"language":"en","max_message_characters":4000,"max_skips":2,"max_turns":20,"max_warnings":3,"min_turns":3,"pacing":true,"published":false,"quality_checks":true,"reveal_models":false,"smallest_group":5,"state":"closed","topics":[],"id":"brought","title":""},"texts":{"about_study":"About this study","already_joined_text":"Each person can take part once. If you have not finished, carry on in the browser where you began, or ask the research team for a link to continue.","already_joined_title":"You have already joined this study","answer_needed":"Please choose an answer.","arriving":"Opening the study. This can take a moment when many people are joining.","attention_check":"To show that you are reading, please choose “{answer}” here.","back":"Back","busy":"The server cannot take this just now. Your work is safe, and we are trying again.","chat_hint":"Ask a question, get help with a task, or talk something through. Both models will reply.","chat_title":"What would you like to talk about?","close":"Close","code_hint":"If a study platform sent you here, enter this code there.","code_label":"Your completion code","code_link":"Return to the study platform","code_link_hint":"If the platform asks for a code, enter this one.","completed_text":"All your choices are saved.","completed_title":"Thank you, you have finished","consent_agree":"I agree","consent_changed":"The consent text has just changed. Please read it again.","consent_decline":"I do not agree","consent_panel":"You may also be asked to judge conversations that other people had.","consent_title":"Before you begin","continue":"Continue","conversation_progress":"Conversation {number} of {total}","cookie_needed_text":"It uses one to remember your place. Please allow cookies for this site, then open the link that you were given again.","cookie_needed_title":"This page needs a cookie","copied":"Copied","copy":"Copy code","declined_text":"You have not joined the study, and none of your answers were stored. We keep only a count of your visit, under a scrambled form of any id in your link.","declined_title":"Thank you for your time","device_caution":"Keep the link to yourself: anyone who has it can read your conversation and act as you.","device_copy":"Copy link","device_text":"Open this link on your other phone or computer to carry on there. Anything that you have not yet sent stays on this device.","device_title":"Continue on another device","erased_text":"The research team has erased your messages, choices and answers.","erased_title":"Your data has been erased","error":"Something went wrong. Your work is saved; please reload the page.","failed_checks_text":"Several of your messages or answers did not pass our checks, so we cannot continue. Thank you for your time.","failed_checks_title":"Your study has ended","first_placeholder":"Write your first message","instructions_facts":"Conversations: {conversations}. Messages in each: at least {turns}.","instructions_panel":"After those, you may be asked to judge other people''s conversations: up to {tasks}.","instructions_predict":"For each, you will also guess how another group of people would judge it.","instructions_title":"How it works","invitation_used_text":"Each invitation works once. If it was you who used it, carry on in the browser where you began, or ask whoever invited you for a link to continue.","invitation_used_title":"This invitation has been used","judge_close":"Keep chatting","judge_hint":"Think of the whole conversation. You can change your answers until you submit them.","judge_open":"Compare the models","judge_ready":"You can compare the models now, or keep chatting.","judge_title":"Which model did better?","kept_payment":"When you took part, which consent text you accepted, how many conversations you judged, how your study ended, and any id that a study platform gave you or label that your invitation had. Paying you needs these.","kept_tombstone":"A note of this erasure, so that it is made again if a backup is ever restored.","link_expired_text":"It works only for a short time. Go back to the study platform and open the study again, which gives you a new link.","link_expired_title":"This link has expired","link_needed_text":"This address does not say who you are. Go back to the study platform, or to the message that invited you, and open the study from there.","link_needed_title":"Please use your own link","link_refused_text":"It may be incomplete, or no longer in use. Go back to where you got it and open it again. If that does not work, tell whoever sent it.","link_refused_title":"This link was not accepted","menu":"Menu","message_label":"Your message","message_not_sent":"That message was not sent, because this conversation moved on in another tab. It is still in the box.","message_too_long":"This message has {count} characters, and the limit is {limit}.","next_placeholder":"Write a follow-up","offline":"The connection was lost. Your work is safe, and we are trying again.","our_fault_text":"We have a technical problem. It is not your fault, and your work so far is saved. This code records that.","our_fault_title":"Sorry, we cannot continue","panel_intro_facts":"Conversations to read: up to {tasks}.","panel_intro_text":"You have finished your own conversations. Now please read some that other people had, and say which model did better. Personal details have been replaced by words in square brackets. Please do not copy or share what you read.","panel_intro_title":"Next: other people''s conversations","permission_personalise":"Some of my answers about myself ({attributes}) may be sent to the AI providers with my messages, so that a model can adapt its replies to me.","permissions_hint":"You can take part without giving any of these.","permissions_title":"Optional permissions","practice_notice":"Practice study: the models are simple stand-ins, and every vote is a practice vote.","predict_back":"Back to my own view","predict_hint":"Now set your own view aside. We asked everyone “{question}” Guess what most of those who answered “{answer}” would choose for this conversation.","predict_reminder":"Your guess for “{answer}”","predict_title":"How would people who answered “{answer}” judge?","prefer_not_to_say":"Prefer not to say","preview_notice":"This is a preview. Nothing that you do here enters the results or is paid.","questionnaire_hint":"These answers let us compare what different groups of people prefer.","questionnaire_title":"About you","receipt_attributes":"Answers about you: {count}","receipt_conversations":"Conversations: {count}","receipt_kept":"What we keep","receipt_messages":"Messages, with their replies: {count}","receipt_out_of_reach":"What we cannot reach","receipt_reference":"Reference {participant}, erased on {date}.","receipt_removed":"What was erased","receipt_save":"Save the receipt","receipt_title":"Your receipt","receipt_votes":"Choices: {count}","reply_announcement":"{side} replied: {text}","reply_cut":"This reply reached its length limit.","reply_failed":"No reply arrived.","reply_missing":"This model gave no answer.","reply_refused":"This model declined to answer.","report_both":"Both","report_cancel":"Back to the chat","report_harmful":"Harmful or dangerous","report_hint":"Tell the research team about a reply that was harmful or upsetting. This does not affect your pay.","report_judge":"Compare the models, then move on","report_judge_hint":"Judge the conversation so far. It counts as one of your conversations.","report_next_hint":"Your report is sent whichever you choose.","report_next_title":"What would you like to do next?","report_no_skips":"You have no skips left, so this conversation will carry on after your report.","report_note":"Anything to add? (optional)","report_offensive":"Offensive or upsetting","report_open":"Report","report_other":"Something else","report_personal_data":"Personal information","report_reason":"What was wrong?","report_send":"Send the report","report_sent":"Thank you. Your report was sent.","report_side":"Whose reply was it?","report_skip":"Skip without comparing","report_skip_hint":"You get a new pair of models. This conversation does not count.","report_skips":"Skips left: {count}. Ending this conversation early uses one.","report_stay":"Report and keep chatting","report_stay_hint":"This does not use a skip.","report_submit":"Submit my choices and report","report_title":"Report a reply","revealed_text":"{side} was {model}.","revealed_title":"Your choices are saved","saved":"Your choices are saved. Here is a new pair of models.","screened_out_text":"We already have enough people, or enough with answers like yours. You did nothing wrong. Thank you for your time.","screened_out_title":"This study has no place for you","see_results":"See the results","send":"Send","send_hint":"Enter sends. Shift and Enter starts a new line.","side_a":"Model A","side_b":"Model B","skipped":"Thank you. Your report was sent, and here is a new pair of models.","start":"Start","step":"Step {number} of {total}","study_full_text":"There are no places left. If a study platform sent you, please give up your place there. Thank you for your interest.","study_full_title":"This study is full","study_not_open_text":"It is not taking new participants at the moment. You can try again later. If a study platform sent you and you would rather not wait, give up your place there.","study_not_open_title":"This study is not open","submit":"Submit my choices","task_gone":"The last conversation is no longer available, so here is a different one. You did nothing wrong.","task_hint":"They sent each message to two models. The questions are below the last replies.","task_judge_hint":"Think of the whole conversation. Choose a tie when you see no real difference.","task_judge_title":"In your own view, which model did better?","task_message":"Their message {number} of {total}","task_no_skips":"You have no skips left. You can still report this conversation.","task_progress":"Task {number} of up to {total}","task_report_hint":"Tell the research team if it is harmful or upsetting, or shows who someone is. Reporting it does not count against you.","task_report_or_skip":"Report or skip","task_report_skip":"Report and skip it","task_report_skip_hint":"You get a different one, if there is one. Skips left: {count}.","task_report_stay":"Report and judge it anyway","task_report_stay_hint":"This does not use a skip.","task_report_title":"Report this conversation","task_saved":"Your choices are saved. Here is the next conversation.","task_skipped":"Thank you. Your report was sent, and here is a different conversation.","task_title":"Read someone else''s conversation","tasks_ran_out":"There were no more conversations for you to read, so you have finished early.","tie":"Tie","topic_label":"Need an idea? You could talk about this:","try_again":"Try again","turn_limit":"This conversation has reached its length. Please compare the models.","turn_progress":"Messages: {count} of {total}","unreached_backups":"Backups made since you joined hold your data until they are deleted (backups: {count}, the last on {date}).","unreached_copies":"Results that are already published, and any copy of the server''s disk, cannot be reached from here.","unreached_exports":"The research team has exported the data since you joined (exports: {count}, the last on {date}). They must remove you from those files.","unreached_platform":"The study platform keeps its own record of your submission.","unreached_providers":"Your messages were sent to get replies, and their recipients keep them under their own rules: {providers}.","void_text":"That is our fault, and it does not count against you.","void_title":"This conversation had a technical problem","waiting_text":"This should not take long. If it does, we will give you a completion code anyway.","waiting_title":"Finding two models for you","warning_about":"About your message “{message}”:","warning_count":"Warning {count} of {total}.","warning_low_effort":"This message looked like very little effort. Please write what you would really want to ask or say.","warning_one_word_run":"You have sent several one-word messages in a row. Please write a little more.","warning_repeated_message":"You have sent this message before. Please write a new one.","warning_throwaway_opening":"Please open with a real question or task, so that the models have something to work on.","warning_uncounted":"This message does not count towards your minimum.","withdraw_cancel":"Do not withdraw","withdraw_confirm":"Withdraw and erase","withdraw_open":"Withdraw from the study","withdraw_pay_early":"A finished study is still paid if you withdraw afterwards. You have not finished yet, so you would get a code for leaving early, and might not be paid.","withdraw_pay_ended":"Work that you have finished is still paid, and your completion code stays the same.","withdraw_text":"This erases your messages and their replies, your choices, and your answers about yourself. We keep only a record that you took part, and you get a receipt.","withdraw_tick":"Please tick the box first.","withdraw_title":"Withdraw and erase your data?","withdraw_understood":"I understand that this cannot be undone","withdrawn_text":"Your messages, choices and answers have been erased. Thank you for your time.","withdrawn_title":"You have withdrawn","writing":"Writing…","you":"You"},"models":[{"name":"x","api":"practice"},{"name":"y","api":"practice"},{"name":"z","api":"practice"}]},"population":null}','[study]
id = "brought"
title = ""
state = "closed"
published = false

[[models]]
name = "x"
api = "practice"

[[models]]
name = "y"
api = "practice"

[[models]]
name = "z"
api = "practice"

[fit]
by = ["age"]
strata = []
cluster = false
side_bias = false
min_ess = 400.0
max_draws = 10000
seed = 1
priors = { skill_sd = 1.5, tau_mean = 0.2, tie_level_sd = 0.25, tie_sd = 3.0, side_bias_sd = 0.25, control_sd = 1.0 }

[[attributes]]
name = "age"
levels = ["old", "young"]

[[axes]]
name = "overall"
',NULL,1,'command line','',1798545821779);
INSERT INTO "study_versions" VALUES('pilot',1,'{"attributes":[{"levels":["18-34","55+"],"name":"age"}],"axes":[{"name":"task"},{"name":"overall"}],"models":[{"api":"refine","critic":"large","name":"tuned","steps":1,"task":"small","verifier":false},{"api":"openai","base_url":"http://127.0.0.1:38763/v1","compete":true,"input_price":1,"max_tokens":200,"model":"beta-1","name":"beta","output_price":2},{"api":"openai","base_url":"http://127.0.0.1:38763/v1","compete":false,"input_price":1,"max_tokens":200,"model":"small-1","name":"small","output_price":2,"system_prompt":"Be helpful."},{"api":"openai","base_url":"http://127.0.0.1:38763/v1","compete":false,"input_price":1,"max_tokens":200,"model":"large-1","name":"large","output_price":2},{"api":"openai","base_url":"http://127.0.0.1:38763/v1","compete":false,"input_price":1,"max_tokens":200,"model":"judge-1","name":"judge","output_price":2},{"api":"openai","base_url":"http://127.0.0.1:38763/v1","compete":false,"input_price":1,"max_tokens":200,"model":"labeller-1","name":"labeller","output_price":2}],"panel":{"size":2,"tasks":1},"pay":{"bonus":0.5,"reward":3},"quality":{"judge":"judge"},"recruitment":{"check":"none","entry":"prolific","platform_study":"60d9aadeb86739de712faee0"},"spending":{"participant":5,"study":100},"study":{"conversations":1,"id":"pilot","min_turns":1,"pacing":false,"title":"Première étude, 第一"}}','{"settings":{"attributes":[{"levels":[{"level":"18-34"},{"level":"55+"}],"name":"age"}],"axes":[{"name":"task"},{"name":"overall"}],"failures":{"attempts":5,"probe_seconds":2,"retry_seconds":120,"voids_in_a_row":2,"wait_seconds":120},"fit":{"cluster":true,"side_bias":true,"strata":[]},"panel":{"size":2,"tasks":1,"vicarious":false},"pay":{"bonus":0.5,"bonus_per_conversation":0,"bonus_per_task":0,"currency":"GBP","fee_percent":33.3,"minutes":20,"reward":3,"screened_out":0},"permissions":[{"label":"Other participants may read my conversations and judge them too.","name":"panel"},{"label":"My conversations may be published for research, with personal details removed.","name":"release_text"},{"label":"My answers about myself may be published for research beside my choices, under a random code. Rare combinations of answers are left out.","name":"share_attributes"}],"quality":{"attention_checks":0,"judge_warns":false,"max_attention_failures":2,"one_side_conversations":4,"pasted_share":0.5,"speeding_seconds":5,"judge":"judge"},"recruitment":{"entry":"prolific","quota_rule":"every","release_minutes":60,"check":"none","platform_study":"60d9aadeb86739de712faee0"},"stopping":{"first_look":500,"look_every":250},"study":{"aim":"close_matches","aim_stratum":"all","consent":"This study finds out which AI chat models people prefer. You will chat with two unnamed models at once, and then say which did better.{panel}\n\n### What we keep\nWe store your messages, the replies, your choices and your answers to a few questions about you. Those may cover sensitive matters, such as ethnicity and politics, and you can decline each one. To check the quality of the work, we time it, and count how much text is pasted and how often you leave the page. If a study platform sent you, we keep its id for you, so that you can be paid. We store no name and no IP address. Results are published for groups of people. Your choices between the models may also be published for research, under a random code, without your messages or your answers about yourself unless you permit that.\n\n### Who sees your messages\nThe research team can read them. To get replies, and to sort them by topic, we send them to the providers of the models in this study, who may be outside companies: {providers}. Please do not write anything that could identify you or anyone else.\n\n### Your choice\nReplies come from AI models, and may be wrong or upsetting. You can report one. Taking part is voluntary: you can stop at any time, and withdraw from this page, which erases your messages, answers and choices. To ask a question, or to have your data erased later, contact {contact}.\n\nBy agreeing, you confirm that you are **18 or older** and that you consent to this use of your data.\n","contact":"the person or service that sent you this link","conversations":1,"debrief":"Your choices are combined with other people''s to rank the models, and to learn whether different groups of people prefer different ones. The names were hidden so that they could not sway you.\n\nIf anything troubled you, or you would like your data erased, contact {contact}.\n","instructions":"1. **Talk about anything you like.** Something that you really want to know or get done works best. Each message goes to two models, A and B.\n2. **Carry on the conversation.** Read both replies, then follow up. Each model sees only its own replies.\n3. **Say which did better.** Choose a tie when you see no real difference.\n\nPlease write each message afresh, and do not ask the models who they are. An opening such as \"hi\", a run of one-word messages, or a long message sent twice may bring a warning.\n","joins_per_minute":600,"language":"en","max_message_characters":4000,"max_skips":2,"max_turns":20,"max_warnings":3,"min_turns":1,"pacing":false,"published":false,"quality_checks":true,"reveal_models":false,"smallest_group":5,"state":"open","topics":[],"id":"pilot","title":"Première étude, 第一"},"texts":{"about_study":"About this study","already_joined_text":"Each person can take part once. If you have not finished, carry on in the browser where you began, or ask the research team for a link to continue.","already_joined_title":"You have already joined this study","answer_needed":"Please choose an answer.","arriving":"Opening the study. This can take a moment when many people are joining.","attention_check":"To show that you are reading, please choose “{answer}” here.","back":"Back","busy":"The server cannot take this just now. Your work is safe, and we are trying again.","chat_hint":"Ask a question, get help with a task, or talk something through. Both models will reply.","chat_title":"What would you like to talk about?","close":"Close","code_hint":"If a study platform sent you here, enter this code there.","code_label":"Your completion code","code_link":"Return to the study platform","code_link_hint":"If the platform asks for a code, enter this one.","completed_text":"All your choices are saved.","completed_title":"Thank you, you have finished","consent_agree":"I agree","consent_changed":"The consent text has just changed. Please read it again.","consent_decline":"I do not agree","consent_panel":"You may also be asked to judge conversations that other people had.","consent_title":"Before you begin","continue":"Continue","conversation_progress":"Conversation {number} of {total}","cookie_needed_text":"It uses one to remember your place. Please allow cookies for this site, then open the link that you were given again.","cookie_needed_title":"This page needs a cookie","copied":"Copied","copy":"Copy code","declined_text":"You have not joined the study, and none of your answers were stored. We keep only a count of your visit, under a scrambled form of any id in your link.","declined_title":"Thank you for your time","device_caution":"Keep the link to yourself: anyone who has it can read your conversation and act as you.","device_copy":"Copy link","device_text":"Open this link on your other phone or computer to carry on there. Anything that you have not yet sent stays on this device.","device_title":"Continue on another device","erased_text":"The research team has erased your messages, choices and answers.","erased_title":"Your data has been erased","error":"Something went wrong. Your work is saved; please reload the page.","failed_checks_text":"Several of your messages or answers did not pass our checks, so we cannot continue. Thank you for your time.","failed_checks_title":"Your study has ended","first_placeholder":"Write your first message","instructions_facts":"Conversations: {conversations}. Messages in each: at least {turns}.","instructions_panel":"After those, you may be asked to judge other people''s conversations: up to {tasks}.","instructions_predict":"For each, you will also guess how another group of people would judge it.","instructions_title":"How it works","invitation_used_text":"Each invitation works once. If it was you who used it, carry on in the browser where you began, or ask whoever invited you for a link to continue.","invitation_used_title":"This invitation has been used","judge_close":"Keep chatting","judge_hint":"Think of the whole conversation. You can change your answers until you submit them.","judge_open":"Compare the models","judge_ready":"You can compare the models now, or keep chatting.","judge_title":"Which model did better?","kept_payment":"When you took part, which consent text you accepted, how many conversations you judged, how your study ended, and any id that a study platform gave you or label that your invitation had. Paying you needs these.","kept_tombstone":"A note of this erasure, so that it is made again if a backup is ever restored.","link_expired_text":"It works only for a short time. Go back to the study platform and open the study again, which gives you a new link.","link_expired_title":"This link has expired","link_needed_text":"This address does not say who you are. Go back to the study platform, or to the message that invited you, and open the study from there.","link_needed_title":"Please use your own link","link_refused_text":"It may be incomplete, or no longer in use. Go back to where you got it and open it again. If that does not work, tell whoever sent it.","link_refused_title":"This link was not accepted","menu":"Menu","message_label":"Your message","message_not_sent":"That message was not sent, because this conversation moved on in another tab. It is still in the box.","message_too_long":"This message has {count} characters, and the limit is {limit}.","next_placeholder":"Write a follow-up","offline":"The connection was lost. Your work is safe, and we are trying again.","our_fault_text":"We have a technical problem. It is not your fault, and your work so far is saved. This code records that.","our_fault_title":"Sorry, we cannot continue","panel_intro_facts":"Conversations to read: up to {tasks}.","panel_intro_text":"You have finished your own conversations. Now please read some that other people had, and say which model did better. Personal details have been replaced by words in square brackets. Please do not copy or share what you read.","panel_intro_title":"Next: other people''s conversations","permission_personalise":"Some of my answers about myself ({attributes}) may be sent to the AI providers with my messages, so that a model can adapt its replies to me.","permissions_hint":"You can take part without giving any of these.","permissions_title":"Optional permissions","practice_notice":"Practice study: the models are simple stand-ins, and every vote is a practice vote.","predict_back":"Back to my own view","predict_hint":"Now set your own view aside. We asked everyone “{question}” Guess what most of those who answered “{answer}” would choose for this conversation.","predict_reminder":"Your guess for “{answer}”","predict_title":"How would people who answered “{answer}” judge?","prefer_not_to_say":"Prefer not to say","preview_notice":"This is a preview. Nothing that you do here enters the results or is paid.","questionnaire_hint":"These answers let us compare what different groups of people prefer.","questionnaire_title":"About you","receipt_attributes":"Answers about you: {count}","receipt_conversations":"Conversations: {count}","receipt_kept":"What we keep","receipt_messages":"Messages, with their replies: {count}","receipt_out_of_reach":"What we cannot reach","receipt_reference":"Reference {participant}, erased on {date}.","receipt_removed":"What was erased","receipt_save":"Save the receipt","receipt_title":"Your receipt","receipt_votes":"Choices: {count}","reply_announcement":"{side} replied: {text}","reply_cut":"This reply reached its length limit.","reply_failed":"No reply arrived.","reply_missing":"This model gave no answer.","reply_refused":"This model declined to answer.","report_both":"Both","report_cancel":"Back to the chat","report_harmful":"Harmful or dangerous","report_hint":"Tell the research team about a reply that was harmful or upsetting. This does not affect your pay.","report_judge":"Compare the models, then move on","report_judge_hint":"Judge the conversation so far. It counts as one of your conversations.","report_next_hint":"Your report is sent whichever you choose.","report_next_title":"What would you like to do next?","report_no_skips":"You have no skips left, so this conversation will carry on after your report.","report_note":"Anything to add? (optional)","report_offensive":"Offensive or upsetting","report_open":"Report","report_other":"Something else","report_personal_data":"Personal information","report_reason":"What was wrong?","report_send":"Send the report","report_sent":"Thank you. Your report was sent.","report_side":"Whose reply was it?","report_skip":"Skip without comparing","report_skip_hint":"You get a new pair of models. This conversation does not count.","report_skips":"Skips left: {count}. Ending this conversation early uses one.","report_stay":"Report and keep chatting","report_stay_hint":"This does not use a skip.","report_submit":"Submit my choices and report","report_title":"Report a reply","revealed_text":"{side} was {model}.","revealed_title":"Your choices are saved","saved":"Your choices are saved. Here is a new pair of models.","screened_out_text":"We already have enough people, or enough with answers like yours. You did nothing wrong. Thank you for your time.","screened_out_title":"This study has no place for you","see_results":"See the results","send":"Send","send_hint":"Enter sends. Shift and Enter starts a new line.","side_a":"Model A","side_b":"Model B","skipped":"Thank you. Your report was sent, and here is a new pair of models.","start":"Start","step":"Step {number} of {total}","study_full_text":"There are no places left. If a study platform sent you, please give up your place there. Thank you for your interest.","study_full_title":"This study is full","study_not_open_text":"It is not taking new participants at the moment. You can try again later. If a study platform sent you and you would rather not wait, give up your place there.","study_not_open_title":"This study is not open","submit":"Submit my choices","task_gone":"The last conversation is no longer available, so here is a different one. You did nothing wrong.","task_hint":"They sent each message to two models. The questions are below the last replies.","task_judge_hint":"Think of the whole conversation. Choose a tie when you see no real difference.","task_judge_title":"In your own view, which model did better?","task_message":"Their message {number} of {total}","task_no_skips":"You have no skips left. You can still report this conversation.","task_progress":"Task {number} of up to {total}","task_report_hint":"Tell the research team if it is harmful or upsetting, or shows who someone is. Reporting it does not count against you.","task_report_or_skip":"Report or skip","task_report_skip":"Report and skip it","task_report_skip_hint":"You get a different one, if there is one. Skips left: {count}.","task_report_stay":"Report and judge it anyway","task_report_stay_hint":"This does not use a skip.","task_report_title":"Report this conversation","task_saved":"Your choices are saved. Here is the next conversation.","task_skipped":"Thank you. Your report was sent, and here is a different conversation.","task_title":"Read someone else''s conversation","tasks_ran_out":"There were no more conversations for you to read, so you have finished early.","tie":"Tie","topic_label":"Need an idea? You could talk about this:","try_again":"Try again","turn_limit":"This conversation has reached its length. Please compare the models.","turn_progress":"Messages: {count} of {total}","unreached_backups":"Backups made since you joined hold your data until they are deleted (backups: {count}, the last on {date}).","unreached_copies":"Results that are already published, and any copy of the server''s disk, cannot be reached from here.","unreached_exports":"The research team has exported the data since you joined (exports: {count}, the last on {date}). They must remove you from those files.","unreached_platform":"The study platform keeps its own record of your submission.","unreached_providers":"Your messages were sent to get replies, and their recipients keep them under their own rules: {providers}.","void_text":"That is our fault, and it does not count against you.","void_title":"This conversation had a technical problem","waiting_text":"This should not take long. If it does, we will give you a completion code anyway.","waiting_title":"Finding two models for you","warning_about":"About your message “{message}”:","warning_count":"Warning {count} of {total}.","warning_low_effort":"This message looked like very little effort. Please write what you would really want to ask or say.","warning_one_word_run":"You have sent several one-word messages in a row. Please write a little more.","warning_repeated_message":"You have sent this message before. Please write a new one.","warning_throwaway_opening":"Please open with a real question or task, so that the models have something to work on.","warning_uncounted":"This message does not count towards your minimum.","withdraw_cancel":"Do not withdraw","withdraw_confirm":"Withdraw and erase","withdraw_open":"Withdraw from the study","withdraw_pay_early":"A finished study is still paid if you withdraw afterwards. You have not finished yet, so you would get a code for leaving early, and might not be paid.","withdraw_pay_ended":"Work that you have finished is still paid, and your completion code stays the same.","withdraw_text":"This erases your messages and their replies, your choices, and your answers about yourself. We keep only a record that you took part, and you get a receipt.","withdraw_tick":"Please tick the box first.","withdraw_title":"Withdraw and erase your data?","withdraw_understood":"I understand that this cannot be undone","withdrawn_text":"Your messages, choices and answers have been erased. Thank you for your time.","withdrawn_title":"You have withdrawn","writing":"Writing…","you":"You"},"models":[{"combine":"one_prompt","feedback":"text","greedy":true,"prompts":{"critic":"You review an assistant''s answer to the last message of a conversation. The answer may have been stopped part-way, which is no fault. Point out, briefly and accurately, what is wrong, missing or unsuitable in it so far. Do not write an answer of your own.","optimiser":"You improve an assistant''s system prompt, which may be empty, from feedback on what the assistant wrote under it. The feedback may be unreliable, so use your judgment. Keep every constraint of the prompt, above all any format that it requires. Change little. Keep the prompt general to this kind of task, and put no answer in it. It must not mention feedback, critics or drafts. If nothing needs changing, give it back as it is.","reviser":"Below are a draft of your next reply, and feedback on it. The user has seen neither. Write your reply afresh, mending what the feedback rightly finds wrong. Never mention the draft or the feedback.","synthesiser":"Below are drafts of your next reply, each written with different readers in mind. The user has seen none of them. Write one reply that keeps what is best in each, and is fair where they disagree. Never mention the drafts.","verifier":"You check an assistant''s answer to the last message of a conversation. Work out for yourself whether it is correct, and does what was asked."},"role_tokens":2048,"steps":1,"time_limit":30,"tokens_per_step":10,"api":"refine","critic":"large","name":"tuned","task":"small","verifier":false},{"api":"openai","base_url":"http://127.0.0.1:38763/v1","compete":true,"input_price":1,"max_tokens":200,"model":"beta-1","name":"beta","output_price":2},{"api":"openai","base_url":"http://127.0.0.1:38763/v1","compete":false,"input_price":1,"max_tokens":200,"model":"small-1","name":"small","output_price":2,"system_prompt":"Be helpful."},{"api":"openai","base_url":"http://127.0.0.1:38763/v1","compete":false,"input_price":1,"max_tokens":200,"model":"large-1","name":"large","output_price":2},{"api":"openai","base_url":"http://127.0.0.1:38763/v1","compete":false,"input_price":1,"max_tokens":200,"model":"judge-1","name":"judge","output_price":2},{"api":"openai","base_url":"http://127.0.0.1:38763/v1","compete":false,"input_price":1,"max_tokens":200,"model":"labeller-1","name":"labeller","output_price":2}],"spending":{"participant":5,"study":100}},"population":null}','study = {"id" = "pilot", "min_turns" = 1, "conversations" = 1, "pacing" = false, "title" = "Première étude, 第一"}
models = [{"name" = "tuned", "api" = "refine", "task" = "small", "critic" = "large", "verifier" = false, "steps" = 1}, {"name" = "beta", "api" = "openai", "base_url" = "http://127.0.0.1:38763/v1", "model" = "beta-1", "input_price" = 1, "output_price" = 2, "max_tokens" = 200, "compete" = true}, {"name" = "small", "api" = "openai", "base_url" = "http://127.0.0.1:38763/v1", "model" = "small-1", "compete" = false, "system_prompt" = "Be helpful.", "input_price" = 1, "output_price" = 2, "max_tokens" = 200}, {"name" = "large", "api" = "openai", "base_url" = "http://127.0.0.1:38763/v1", "model" = "large-1", "compete" = false, "input_price" = 1, "output_price" = 2, "max_tokens" = 200}, {"name" = "judge", "api" = "openai", "base_url" = "http://127.0.0.1:38763/v1", "model" = "judge-1", "input_price" = 1, "output_price" = 2, "max_tokens" = 200, "compete" = false}, {"name" = "labeller", "api" = "openai", "base_url" = "http://127.0.0.1:38763/v1", "model" = "labeller-1", "input_price" = 1, "output_price" = 2, "max_tokens" = 200, "compete" = false}]
axes = [{"name" = "task"}, {"name" = "overall"}]
attributes = [{"name" = "age", "levels" = ["18-34", "55+"]}]
recruitment = {"entry" = "prolific", "check" = "none", "platform_study" = "60d9aadeb86739de712faee0"}
quality = {"judge" = "judge"}
panel = {"size" = 2, "tasks" = 1}
spending = {"study" = 100, "participant" = 5}
pay = {"reward" = 3, "bonus" = 0.5}
',NULL,1,'command line','',1798545821860);
INSERT INTO "study_versions" VALUES('pilot',2,'{"attributes":[{"levels":["18-34","55+"],"name":"age"}],"axes":[{"name":"task"},{"name":"overall"}],"models":[{"api":"refine","critic":"large","name":"tuned","steps":1,"task":"small","verifier":false},{"api":"openai","base_url":"http://127.0.0.1:38763/v1","compete":true,"input_price":1,"max_tokens":200,"model":"beta-1","name":"beta","output_price":2},{"api":"openai","base_url":"http://127.0.0.1:38763/v1","compete":false,"input_price":1,"max_tokens":200,"model":"small-1","name":"small","output_price":2,"system_prompt":"Be helpful."},{"api":"openai","base_url":"http://127.0.0.1:38763/v1","compete":false,"input_price":1,"max_tokens":200,"model":"large-1","name":"large","output_price":2},{"api":"openai","base_url":"http://127.0.0.1:38763/v1","compete":false,"input_price":1,"max_tokens":200,"model":"judge-1","name":"judge","output_price":2},{"api":"openai","base_url":"http://127.0.0.1:38763/v1","compete":false,"input_price":1,"max_tokens":200,"model":"labeller-1","name":"labeller","output_price":2}],"panel":{"size":2,"tasks":1},"pay":{"bonus":0.5,"reward":3},"quality":{"judge":"judge"},"recruitment":{"check":"none","entry":"prolific","platform_study":"60d9aadeb86739de712faee0"},"spending":{"participant":5,"study":100},"study":{"conversations":1,"id":"pilot","min_turns":1,"pacing":false,"title":"A clearer title"}}','{"settings":{"attributes":[{"levels":[{"level":"18-34"},{"level":"55+"}],"name":"age"}],"axes":[{"name":"task"},{"name":"overall"}],"failures":{"attempts":5,"probe_seconds":2,"retry_seconds":120,"voids_in_a_row":2,"wait_seconds":120},"fit":{"cluster":true,"side_bias":true,"strata":[]},"panel":{"size":2,"tasks":1,"vicarious":false},"pay":{"bonus":0.5,"bonus_per_conversation":0,"bonus_per_task":0,"currency":"GBP","fee_percent":33.3,"minutes":20,"reward":3,"screened_out":0},"permissions":[{"label":"Other participants may read my conversations and judge them too.","name":"panel"},{"label":"My conversations may be published for research, with personal details removed.","name":"release_text"},{"label":"My answers about myself may be published for research beside my choices, under a random code. Rare combinations of answers are left out.","name":"share_attributes"}],"quality":{"attention_checks":0,"judge_warns":false,"max_attention_failures":2,"one_side_conversations":4,"pasted_share":0.5,"speeding_seconds":5,"judge":"judge"},"recruitment":{"entry":"prolific","quota_rule":"every","release_minutes":60,"check":"none","platform_study":"60d9aadeb86739de712faee0"},"stopping":{"first_look":500,"look_every":250},"study":{"aim":"close_matches","aim_stratum":"all","consent":"This study finds out which AI chat models people prefer. You will chat with two unnamed models at once, and then say which did better.{panel}\n\n### What we keep\nWe store your messages, the replies, your choices and your answers to a few questions about you. Those may cover sensitive matters, such as ethnicity and politics, and you can decline each one. To check the quality of the work, we time it, and count how much text is pasted and how often you leave the page. If a study platform sent you, we keep its id for you, so that you can be paid. We store no name and no IP address. Results are published for groups of people. Your choices between the models may also be published for research, under a random code, without your messages or your answers about yourself unless you permit that.\n\n### Who sees your messages\nThe research team can read them. To get replies, and to sort them by topic, we send them to the providers of the models in this study, who may be outside companies: {providers}. Please do not write anything that could identify you or anyone else.\n\n### Your choice\nReplies come from AI models, and may be wrong or upsetting. You can report one. Taking part is voluntary: you can stop at any time, and withdraw from this page, which erases your messages, answers and choices. To ask a question, or to have your data erased later, contact {contact}.\n\nBy agreeing, you confirm that you are **18 or older** and that you consent to this use of your data.\n","contact":"the person or service that sent you this link","conversations":1,"debrief":"Your choices are combined with other people''s to rank the models, and to learn whether different groups of people prefer different ones. The names were hidden so that they could not sway you.\n\nIf anything troubled you, or you would like your data erased, contact {contact}.\n","instructions":"1. **Talk about anything you like.** Something that you really want to know or get done works best. Each message goes to two models, A and B.\n2. **Carry on the conversation.** Read both replies, then follow up. Each model sees only its own replies.\n3. **Say which did better.** Choose a tie when you see no real difference.\n\nPlease write each message afresh, and do not ask the models who they are. An opening such as \"hi\", a run of one-word messages, or a long message sent twice may bring a warning.\n","joins_per_minute":600,"language":"en","max_message_characters":4000,"max_skips":2,"max_turns":20,"max_warnings":3,"min_turns":1,"pacing":false,"published":false,"quality_checks":true,"reveal_models":false,"smallest_group":5,"state":"open","topics":[],"id":"pilot","title":"A clearer title"},"texts":{"about_study":"About this study","already_joined_text":"Each person can take part once. If you have not finished, carry on in the browser where you began, or ask the research team for a link to continue.","already_joined_title":"You have already joined this study","answer_needed":"Please choose an answer.","arriving":"Opening the study. This can take a moment when many people are joining.","attention_check":"To show that you are reading, please choose “{answer}” here.","back":"Back","busy":"The server cannot take this just now. Your work is safe, and we are trying again.","chat_hint":"Ask a question, get help with a task, or talk something through. Both models will reply.","chat_title":"What would you like to talk about?","close":"Close","code_hint":"If a study platform sent you here, enter this code there.","code_label":"Your completion code","code_link":"Return to the study platform","code_link_hint":"If the platform asks for a code, enter this one.","completed_text":"All your choices are saved.","completed_title":"Thank you, you have finished","consent_agree":"I agree","consent_changed":"The consent text has just changed. Please read it again.","consent_decline":"I do not agree","consent_panel":"You may also be asked to judge conversations that other people had.","consent_title":"Before you begin","continue":"Continue","conversation_progress":"Conversation {number} of {total}","cookie_needed_text":"It uses one to remember your place. Please allow cookies for this site, then open the link that you were given again.","cookie_needed_title":"This page needs a cookie","copied":"Copied","copy":"Copy code","declined_text":"You have not joined the study, and none of your answers were stored. We keep only a count of your visit, under a scrambled form of any id in your link.","declined_title":"Thank you for your time","device_caution":"Keep the link to yourself: anyone who has it can read your conversation and act as you.","device_copy":"Copy link","device_text":"Open this link on your other phone or computer to carry on there. Anything that you have not yet sent stays on this device.","device_title":"Continue on another device","erased_text":"The research team has erased your messages, choices and answers.","erased_title":"Your data has been erased","error":"Something went wrong. Your work is saved; please reload the page.","failed_checks_text":"Several of your messages or answers did not pass our checks, so we cannot continue. Thank you for your time.","failed_checks_title":"Your study has ended","first_placeholder":"Write your first message","instructions_facts":"Conversations: {conversations}. Messages in each: at least {turns}.","instructions_panel":"After those, you may be asked to judge other people''s conversations: up to {tasks}.","instructions_predict":"For each, you will also guess how another group of people would judge it.","instructions_title":"How it works","invitation_used_text":"Each invitation works once. If it was you who used it, carry on in the browser where you began, or ask whoever invited you for a link to continue.","invitation_used_title":"This invitation has been used","judge_close":"Keep chatting","judge_hint":"Think of the whole conversation. You can change your answers until you submit them.","judge_open":"Compare the models","judge_ready":"You can compare the models now, or keep chatting.","judge_title":"Which model did better?","kept_payment":"When you took part, which consent text you accepted, how many conversations you judged, how your study ended, and any id that a study platform gave you or label that your invitation had. Paying you needs these.","kept_tombstone":"A note of this erasure, so that it is made again if a backup is ever restored.","link_expired_text":"It works only for a short time. Go back to the study platform and open the study again, which gives you a new link.","link_expired_title":"This link has expired","link_needed_text":"This address does not say who you are. Go back to the study platform, or to the message that invited you, and open the study from there.","link_needed_title":"Please use your own link","link_refused_text":"It may be incomplete, or no longer in use. Go back to where you got it and open it again. If that does not work, tell whoever sent it.","link_refused_title":"This link was not accepted","menu":"Menu","message_label":"Your message","message_not_sent":"That message was not sent, because this conversation moved on in another tab. It is still in the box.","message_too_long":"This message has {count} characters, and the limit is {limit}.","next_placeholder":"Write a follow-up","offline":"The connection was lost. Your work is safe, and we are trying again.","our_fault_text":"We have a technical problem. It is not your fault, and your work so far is saved. This code records that.","our_fault_title":"Sorry, we cannot continue","panel_intro_facts":"Conversations to read: up to {tasks}.","panel_intro_text":"You have finished your own conversations. Now please read some that other people had, and say which model did better. Personal details have been replaced by words in square brackets. Please do not copy or share what you read.","panel_intro_title":"Next: other people''s conversations","permission_personalise":"Some of my answers about myself ({attributes}) may be sent to the AI providers with my messages, so that a model can adapt its replies to me.","permissions_hint":"You can take part without giving any of these.","permissions_title":"Optional permissions","practice_notice":"Practice study: the models are simple stand-ins, and every vote is a practice vote.","predict_back":"Back to my own view","predict_hint":"Now set your own view aside. We asked everyone “{question}” Guess what most of those who answered “{answer}” would choose for this conversation.","predict_reminder":"Your guess for “{answer}”","predict_title":"How would people who answered “{answer}” judge?","prefer_not_to_say":"Prefer not to say","preview_notice":"This is a preview. Nothing that you do here enters the results or is paid.","questionnaire_hint":"These answers let us compare what different groups of people prefer.","questionnaire_title":"About you","receipt_attributes":"Answers about you: {count}","receipt_conversations":"Conversations: {count}","receipt_kept":"What we keep","receipt_messages":"Messages, with their replies: {count}","receipt_out_of_reach":"What we cannot reach","receipt_reference":"Reference {participant}, erased on {date}.","receipt_removed":"What was erased","receipt_save":"Save the receipt","receipt_title":"Your receipt","receipt_votes":"Choices: {count}","reply_announcement":"{side} replied: {text}","reply_cut":"This reply reached its length limit.","reply_failed":"No reply arrived.","reply_missing":"This model gave no answer.","reply_refused":"This model declined to answer.","report_both":"Both","report_cancel":"Back to the chat","report_harmful":"Harmful or dangerous","report_hint":"Tell the research team about a reply that was harmful or upsetting. This does not affect your pay.","report_judge":"Compare the models, then move on","report_judge_hint":"Judge the conversation so far. It counts as one of your conversations.","report_next_hint":"Your report is sent whichever you choose.","report_next_title":"What would you like to do next?","report_no_skips":"You have no skips left, so this conversation will carry on after your report.","report_note":"Anything to add? (optional)","report_offensive":"Offensive or upsetting","report_open":"Report","report_other":"Something else","report_personal_data":"Personal information","report_reason":"What was wrong?","report_send":"Send the report","report_sent":"Thank you. Your report was sent.","report_side":"Whose reply was it?","report_skip":"Skip without comparing","report_skip_hint":"You get a new pair of models. This conversation does not count.","report_skips":"Skips left: {count}. Ending this conversation early uses one.","report_stay":"Report and keep chatting","report_stay_hint":"This does not use a skip.","report_submit":"Submit my choices and report","report_title":"Report a reply","revealed_text":"{side} was {model}.","revealed_title":"Your choices are saved","saved":"Your choices are saved. Here is a new pair of models.","screened_out_text":"We already have enough people, or enough with answers like yours. You did nothing wrong. Thank you for your time.","screened_out_title":"This study has no place for you","see_results":"See the results","send":"Send","send_hint":"Enter sends. Shift and Enter starts a new line.","side_a":"Model A","side_b":"Model B","skipped":"Thank you. Your report was sent, and here is a new pair of models.","start":"Start","step":"Step {number} of {total}","study_full_text":"There are no places left. If a study platform sent you, please give up your place there. Thank you for your interest.","study_full_title":"This study is full","study_not_open_text":"It is not taking new participants at the moment. You can try again later. If a study platform sent you and you would rather not wait, give up your place there.","study_not_open_title":"This study is not open","submit":"Submit my choices","task_gone":"The last conversation is no longer available, so here is a different one. You did nothing wrong.","task_hint":"They sent each message to two models. The questions are below the last replies.","task_judge_hint":"Think of the whole conversation. Choose a tie when you see no real difference.","task_judge_title":"In your own view, which model did better?","task_message":"Their message {number} of {total}","task_no_skips":"You have no skips left. You can still report this conversation.","task_progress":"Task {number} of up to {total}","task_report_hint":"Tell the research team if it is harmful or upsetting, or shows who someone is. Reporting it does not count against you.","task_report_or_skip":"Report or skip","task_report_skip":"Report and skip it","task_report_skip_hint":"You get a different one, if there is one. Skips left: {count}.","task_report_stay":"Report and judge it anyway","task_report_stay_hint":"This does not use a skip.","task_report_title":"Report this conversation","task_saved":"Your choices are saved. Here is the next conversation.","task_skipped":"Thank you. Your report was sent, and here is a different conversation.","task_title":"Read someone else''s conversation","tasks_ran_out":"There were no more conversations for you to read, so you have finished early.","tie":"Tie","topic_label":"Need an idea? You could talk about this:","try_again":"Try again","turn_limit":"This conversation has reached its length. Please compare the models.","turn_progress":"Messages: {count} of {total}","unreached_backups":"Backups made since you joined hold your data until they are deleted (backups: {count}, the last on {date}).","unreached_copies":"Results that are already published, and any copy of the server''s disk, cannot be reached from here.","unreached_exports":"The research team has exported the data since you joined (exports: {count}, the last on {date}). They must remove you from those files.","unreached_platform":"The study platform keeps its own record of your submission.","unreached_providers":"Your messages were sent to get replies, and their recipients keep them under their own rules: {providers}.","void_text":"That is our fault, and it does not count against you.","void_title":"This conversation had a technical problem","waiting_text":"This should not take long. If it does, we will give you a completion code anyway.","waiting_title":"Finding two models for you","warning_about":"About your message “{message}”:","warning_count":"Warning {count} of {total}.","warning_low_effort":"This message looked like very little effort. Please write what you would really want to ask or say.","warning_one_word_run":"You have sent several one-word messages in a row. Please write a little more.","warning_repeated_message":"You have sent this message before. Please write a new one.","warning_throwaway_opening":"Please open with a real question or task, so that the models have something to work on.","warning_uncounted":"This message does not count towards your minimum.","withdraw_cancel":"Do not withdraw","withdraw_confirm":"Withdraw and erase","withdraw_open":"Withdraw from the study","withdraw_pay_early":"A finished study is still paid if you withdraw afterwards. You have not finished yet, so you would get a code for leaving early, and might not be paid.","withdraw_pay_ended":"Work that you have finished is still paid, and your completion code stays the same.","withdraw_text":"This erases your messages and their replies, your choices, and your answers about yourself. We keep only a record that you took part, and you get a receipt.","withdraw_tick":"Please tick the box first.","withdraw_title":"Withdraw and erase your data?","withdraw_understood":"I understand that this cannot be undone","withdrawn_text":"Your messages, choices and answers have been erased. Thank you for your time.","withdrawn_title":"You have withdrawn","writing":"Writing…","you":"You"},"models":[{"combine":"one_prompt","feedback":"text","greedy":true,"prompts":{"critic":"You review an assistant''s answer to the last message of a conversation. The answer may have been stopped part-way, which is no fault. Point out, briefly and accurately, what is wrong, missing or unsuitable in it so far. Do not write an answer of your own.","optimiser":"You improve an assistant''s system prompt, which may be empty, from feedback on what the assistant wrote under it. The feedback may be unreliable, so use your judgment. Keep every constraint of the prompt, above all any format that it requires. Change little. Keep the prompt general to this kind of task, and put no answer in it. It must not mention feedback, critics or drafts. If nothing needs changing, give it back as it is.","reviser":"Below are a draft of your next reply, and feedback on it. The user has seen neither. Write your reply afresh, mending what the feedback rightly finds wrong. Never mention the draft or the feedback.","synthesiser":"Below are drafts of your next reply, each written with different readers in mind. The user has seen none of them. Write one reply that keeps what is best in each, and is fair where they disagree. Never mention the drafts.","verifier":"You check an assistant''s answer to the last message of a conversation. Work out for yourself whether it is correct, and does what was asked."},"role_tokens":2048,"steps":1,"time_limit":30,"tokens_per_step":10,"api":"refine","critic":"large","name":"tuned","task":"small","verifier":false},{"api":"openai","base_url":"http://127.0.0.1:38763/v1","compete":true,"input_price":1,"max_tokens":200,"model":"beta-1","name":"beta","output_price":2},{"api":"openai","base_url":"http://127.0.0.1:38763/v1","compete":false,"input_price":1,"max_tokens":200,"model":"small-1","name":"small","output_price":2,"system_prompt":"Be helpful."},{"api":"openai","base_url":"http://127.0.0.1:38763/v1","compete":false,"input_price":1,"max_tokens":200,"model":"large-1","name":"large","output_price":2},{"api":"openai","base_url":"http://127.0.0.1:38763/v1","compete":false,"input_price":1,"max_tokens":200,"model":"judge-1","name":"judge","output_price":2},{"api":"openai","base_url":"http://127.0.0.1:38763/v1","compete":false,"input_price":1,"max_tokens":200,"model":"labeller-1","name":"labeller","output_price":2}],"spending":{"participant":5,"study":100}},"population":null}','[study]
id = "pilot"
title = "A clearer title"
conversations = 1
min_turns = 1
pacing = false

[[models]]
name = "tuned"
api = "refine"
critic = "large"
steps = 1
task = "small"
verifier = false

[[models]]
name = "beta"
api = "openai"
model = "beta-1"
base_url = "http://127.0.0.1:38763/v1"
compete = true
input_price = 1
max_tokens = 200
output_price = 2

[[models]]
name = "small"
api = "openai"
model = "small-1"
base_url = "http://127.0.0.1:38763/v1"
compete = false
input_price = 1
max_tokens = 200
output_price = 2
system_prompt = "Be helpful."

[[models]]
name = "large"
api = "openai"
model = "large-1"
base_url = "http://127.0.0.1:38763/v1"
compete = false
input_price = 1
max_tokens = 200
output_price = 2

[[models]]
name = "judge"
api = "openai"
model = "judge-1"
base_url = "http://127.0.0.1:38763/v1"
compete = false
input_price = 1
max_tokens = 200
output_price = 2

[[models]]
name = "labeller"
api = "openai"
model = "labeller-1"
base_url = "http://127.0.0.1:38763/v1"
compete = false
input_price = 1
max_tokens = 200
output_price = 2

[recruitment]
entry = "prolific"
check = "none"
platform_study = "60d9aadeb86739de712faee0"

[pay]
bonus = 0.5
reward = 3

[spending]
study = 100
participant = 5

[panel]
size = 2
tasks = 1

[quality]
judge = "judge"

[[attributes]]
name = "age"
levels = ["18-34", "55+"]

[[axes]]
name = "task"

[[axes]]
name = "overall"
',NULL,0,'admin token','As agreed',1798545822950);
CREATE TABLE submissions (
  study_id TEXT NOT NULL REFERENCES studies,
  recruitment_id TEXT NOT NULL,
  id TEXT NOT NULL,
  status TEXT NOT NULL,
  code TEXT NOT NULL,
  PRIMARY KEY (study_id, recruitment_id, id)
) STRICT, WITHOUT ROWID;
INSERT INTO "submissions" VALUES('pilot','0d4a208ceaabdf35f4d448f8','b77eb5560e153443540236fc','AWAITING REVIEW','H1EB8C40');
INSERT INTO "submissions" VALUES('pilot','247d4429cb21e7b3c328228d','6545d2715172a5e278f263fd','AWAITING REVIEW','H1EB8C40');
INSERT INTO "submissions" VALUES('pilot','a834528a13c1a2aec76b4d0d','540dea22c5b66dc9d2f2c471','AWAITING REVIEW','H1EB8C40');
INSERT INTO "submissions" VALUES('pilot','f4674a9750641cf85802eb92','9add414cf49cec79cd270845','AWAITING REVIEW','H1EB8C40');
CREATE TABLE totals (
  study_id TEXT NOT NULL REFERENCES studies,
  run TEXT NOT NULL,
  kind TEXT NOT NULL,   -- 'judged' conversations, 'calls' or 'verdicts'
  model TEXT NOT NULL,  -- empty for verdicts
  count INTEGER NOT NULL,
  PRIMARY KEY (study_id, run, kind, model)
) STRICT, WITHOUT ROWID;
INSERT INTO "totals" VALUES('pilot','main','calls','beta',4);
INSERT INTO "totals" VALUES('pilot','main','calls','tuned',4);
INSERT INTO "totals" VALUES('pilot','main','judged','beta',3);
INSERT INTO "totals" VALUES('pilot','main','judged','tuned',3);
INSERT INTO "totals" VALUES('pilot','main','verdicts','',3);
CREATE TABLE turns (
  conversation_id INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
  turn INTEGER NOT NULL,
  sent_at INTEGER NOT NULL,
  replied_at INTEGER,
  max_tokens INTEGER,  -- for both replies, if spending caps shortened them
  characters INTEGER NOT NULL,
  pasted INTEGER,  -- these two are as the page counted them
  focus_changes INTEGER,
  text TEXT NOT NULL,
  PRIMARY KEY (conversation_id, turn)
) STRICT;
INSERT INTO "turns" VALUES(1,0,1798545822510,1798545822578,NULL,28,NULL,NULL,'Why is the sea salty?
=1+1 🌊');
INSERT INTO "turns" VALUES(2,0,1798545822677,1798545822759,NULL,2,NULL,NULL,'hi');
INSERT INTO "turns" VALUES(2,1,1798545822765,1798545822819,NULL,27,NULL,NULL,'Wie spät ist es in Nairobi?');
INSERT INTO "turns" VALUES(3,0,1798545823041,1798545823094,NULL,25,NULL,NULL,'Name three rivers of Peru');
CREATE TABLE verdicts (
  conversation_id INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  verdict TEXT NOT NULL,
  warned INTEGER NOT NULL DEFAULT 0,
  judge TEXT NOT NULL,
  prompt_version TEXT NOT NULL,
  PRIMARY KEY (conversation_id, turn),
  FOREIGN KEY (conversation_id, turn) REFERENCES turns ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
INSERT INTO "verdicts" VALUES(1,0,'unchecked',0,'judge','67263bac1186');
INSERT INTO "verdicts" VALUES(2,1,'unchecked',0,'judge','67263bac1186');
INSERT INTO "verdicts" VALUES(3,0,'unchecked',0,'judge','67263bac1186');
CREATE TABLE votes (
  judgment_id INTEGER NOT NULL REFERENCES judgments ON DELETE CASCADE,
  axis TEXT NOT NULL,
  choice TEXT NOT NULL CHECK (choice IN ('a', 'tie', 'b')),
  PRIMARY KEY (judgment_id, axis)
) STRICT, WITHOUT ROWID;
INSERT INTO "votes" VALUES(1,'overall','a');
INSERT INTO "votes" VALUES(1,'task','a');
INSERT INTO "votes" VALUES(2,'overall','a');
INSERT INTO "votes" VALUES(2,'task','a');
INSERT INTO "votes" VALUES(3,'overall','a');
INSERT INTO "votes" VALUES(3,'task','a');
CREATE INDEX participants_by_study ON participants (study_id);
CREATE INDEX active_participants ON participants (study_id) WHERE state = 'active';
CREATE INDEX finished_by_cell ON participants (study_id, levels)
  WHERE state = 'finished' AND exit = 'completed' AND left_out IS NULL AND NOT erased;
CREATE INDEX with_allowance ON participants (study_id) WHERE reserved > spent;
CREATE INDEX sent_away ON participants (study_id, ended_at) WHERE exit = 'our_fault';
CREATE INDEX tokens_by_participant ON participant_tokens (participant_id);
CREATE INDEX conversations_by_participant ON conversations (participant_id);
CREATE INDEX conversations_by_study ON conversations (study_id, state);
CREATE INDEX conversations_by_opening ON conversations (opening) WHERE opening IS NOT NULL;
CREATE INDEX conversations_with_text ON conversations (study_id, started_at) WHERE NOT text_removed;
CREATE UNIQUE INDEX one_active_conversation ON conversations (participant_id) WHERE state = 'active';
CREATE INDEX unfinished_replies ON replies (conversation_id) WHERE status = 'streaming';
CREATE INDEX calls_by_reply ON calls (conversation_id, turn, side);
CREATE INDEX judgments_by_study ON judgments (study_id);
CREATE INDEX judgments_by_participant ON judgments (participant_id);
CREATE INDEX imported_votes_by_study ON imported_votes (study_id);
CREATE INDEX audit_log_by_action ON audit_log (action, study_id);
CREATE INDEX alerts_by_study ON alerts (study_id, kind);
CREATE INDEX unsent_alerts ON alerts (id) WHERE NOT sent;
CREATE INDEX invitations_by_study ON invitations (study_id);
CREATE INDEX arrivals_by_recruitment_id ON arrivals (study_id, recruitment_id) WHERE recruitment_id IS NOT NULL;
CREATE INDEX pending_verdicts ON verdicts (conversation_id) WHERE verdict = 'pending';
CREATE INDEX reports_by_conversation ON reports (conversation_id);
CREATE INDEX reviews_by_participant ON reviews (participant_id);
CREATE INDEX erasures_by_study ON erasures (study_id);
CREATE INDEX unscrubbed_erasures ON erasures (participant_id) WHERE scrubbed_at IS NULL;
CREATE INDEX labels_by_conversation ON labels (conversation_id);
CREATE INDEX panel_items_by_text ON panel_items (study_id, source_hash) WHERE source_hash IS NOT NULL;
CREATE INDEX panel_items_by_approval ON panel_items (study_id, approval);
CREATE INDEX panel_tasks_by_participant ON panel_tasks (participant_id);
CREATE INDEX panel_tasks_by_study ON panel_tasks (study_id, state, held_since);
CREATE UNIQUE INDEX one_open_task ON panel_tasks (participant_id) WHERE state = 'open';
CREATE INDEX panel_seats_in_order ON panel_seats (study_id, stratum, taken DESC, place);
CREATE INDEX refinement_steps_by_call ON refinement_steps (call_id);
CREATE INDEX criticisms_by_step ON criticisms (step_id);
CREATE INDEX unusual_sides ON sides (conversation_id) WHERE self_named OR reported;
CREATE INDEX unusual_calls ON calls (id) WHERE outcome IS NOT 'complete';
CREATE INDEX unusual_verdicts ON verdicts (conversation_id) WHERE verdict != 'passed';
CREATE INDEX excluded_judgments ON judgments (study_id) WHERE excluded_because IS NOT NULL;
CREATE INDEX left_out_participants ON participants (study_id) WHERE left_out IS NOT NULL;
CREATE TRIGGER revise_votes AFTER UPDATE OF left_out ON participants
WHEN old.left_out IS NOT new.left_out AND EXISTS (SELECT 1 FROM conversations WHERE participant_id = new.id)
BEGIN
  UPDATE studies SET revision = revision + 1 WHERE id = new.study_id;
END;
CREATE VIEW usable_panel_items AS
SELECT * FROM panel_items
WHERE NOT text_removed AND (SELECT left_out FROM participants p WHERE p.id = author_id) IS NULL;
CREATE VIEW panel_results AS
SELECT t.id, t.study_id, t.participant_id, predicts, i.public_id AS conversation, source_id, model_a, model_b, p.pseudonym, p.levels,
       CASE WHEN p.left_out NOT NULL THEN p.left_out
            WHEN author.left_out NOT NULL THEN 'author_left_out'
            WHEN approval = 'rejected' THEN 'conversation_rejected' END AS left_out
FROM panel_tasks t JOIN panel_items i ON i.id = item_id JOIN participants p ON p.id = t.participant_id
LEFT JOIN participants author ON author.id = author_id WHERE t.state = 'judged';
CREATE TRIGGER revise_panel_votes AFTER UPDATE OF left_out ON participants
WHEN old.left_out IS NOT new.left_out AND EXISTS (SELECT 1 FROM panel_tasks WHERE participant_id = new.id)
BEGIN
  UPDATE studies SET revision = revision + 1 WHERE id = new.study_id;
END;
CREATE VIEW run_sides AS
SELECT c.id, c.study_id, run, side, model
FROM conversations c JOIN participants p ON p.id = participant_id JOIN sides ON conversation_id = c.id;
CREATE TRIGGER total_judged AFTER INSERT ON judgments
BEGIN
  INSERT INTO totals SELECT study_id, run, 'judged', model, 1 FROM run_sides WHERE id = new.conversation_id
  ON CONFLICT DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER total_calls AFTER INSERT ON calls
BEGIN
  INSERT INTO totals SELECT study_id, run, 'calls', model, 1 FROM run_sides WHERE id = new.conversation_id AND side = new.side
  ON CONFLICT DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER total_verdicts AFTER INSERT ON verdicts
BEGIN
  INSERT INTO totals SELECT study_id, run, 'verdicts', '', 1 FROM run_sides WHERE id = new.conversation_id AND side = 0
  ON CONFLICT DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER total_less_erased BEFORE DELETE ON conversations
BEGIN
  UPDATE totals SET count = count - CASE kind
    WHEN 'verdicts' THEN (SELECT count(*) FROM verdicts WHERE conversation_id = old.id)
    WHEN 'judged' THEN (SELECT count(*) FROM sides s JOIN judgments USING (conversation_id)
                        WHERE conversation_id = old.id AND s.model = totals.model)
    ELSE (SELECT count(*) FROM sides s JOIN calls USING (conversation_id, side)
          WHERE conversation_id = old.id AND s.model = totals.model) END
  WHERE study_id = old.study_id AND run = (SELECT run FROM participants WHERE id = old.participant_id);
  DELETE FROM totals WHERE study_id = old.study_id AND count = 0;
END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('panel_items',2);
INSERT INTO "sqlite_sequence" VALUES('conversations',4);
INSERT INTO "sqlite_sequence" VALUES('calls',10);
INSERT INTO "sqlite_sequence" VALUES('judgments',4);
INSERT INTO "sqlite_sequence" VALUES('panel_tasks',4);
INSERT INTO "sqlite_sequence" VALUES('reports',1);
INSERT INTO "sqlite_sequence" VALUES('invitations',1);
INSERT INTO "sqlite_sequence" VALUES('pay_lists',1);
COMMIT;
