import { csvLine } from "@/lib/tables/write-csv";

// Invented tables in the shapes that other tools write. In each of `RATING_SAMPLES`, x is rated 2 and 3, and y 5 and 4.

const csv = (...rows) => rows.map(csvLine).join("");
const json = JSON.stringify;
const LONG = "participant,stimulus,rating\n";
const FOUR = "p,x,2\np,y,5\nq,x,3\nq,y,4\n";

const surveyHead = [
  [
    "StartDate",
    "Status",
    "IPAddress",
    "Progress",
    "Duration (in seconds)",
    "Finished",
    "ResponseId",
    "x",
    "x_Page Submit",
    "y",
    "Q7",
  ],
  [
    "Start Date",
    "Response Type",
    "IP Address",
    "Progress",
    "Duration (in seconds)",
    "Finished",
    "Response ID",
    "How good was it?",
    "Timing",
    "And this?",
    "Anything else?",
  ],
];
const surveyRows = [
  ["2026-01-05 09:00:00", "IP Address", "*", 100, 95, "True", "R_1", "2 - Poor", 3.2, "5 - Excellent", "fun"],
  ["2026-01-05 09:10:00", "IP Address", "*", 100, 71, "True", "R_2", "3 - Fair", 4.1, "4 - Good", ""],
];
const importIds = surveyHead[0].map((name) => json({ ImportId: name }));

export const screensOf = (subject, x, y) => [
  { subject, trial_type: "preload", trial_index: 0, rt: null, stimulus: null, response: null },
  { subject, trial_type: "html-button-response", trial_index: 1, rt: 900, stimulus: "<p>Agree?</p>", response: 0 },
  { subject, trial_type: "html-keyboard-response", trial_index: 2, rt: 310, stimulus: "+", response: "f" },
  { subject, trial_type: "video-slider-response", trial_index: 3, rt: 2100, stimulus: ["x"], response: x },
  { subject, trial_type: "video-slider-response", trial_index: 4, rt: 1800, stimulus: ["y"], response: y },
  {
    subject,
    trial_type: "survey-text",
    trial_index: 5,
    rt: 5000,
    stimulus: null,
    response: { age: "31", remarks: "none" },
  },
];
export const recordsAsCsv = (records) =>
  csv(
    Object.keys(records[0]),
    ...records.map((record) =>
      Object.values(record).map((value) => (value && typeof value === "object" ? json(value) : value)),
    ),
  );
const clipThenLikert = (who, clip, Q0) => [
  [who, "video-keyboard-response", json([clip]), null],
  [who, "survey-likert", null, json({ Q0 })],
];
const radio = (value) => Object.fromEntries([1, 2, 3, 4, 5].map((each) => [each, each === value]));

export const RATING_SAMPLES = {
  "a survey with three header rows": csv(...surveyHead, importIds, ...surveyRows),
  "a survey with two": csv(...surveyHead, ...surveyRows),
  "two surveys joined": csv(...surveyHead, importIds, surveyRows[0], ...surveyHead, importIds, surveyRows[1]),
  "a survey with a question over its parts":
    "Respondent ID,Collector ID,Start Date,x,y\n,,,Response,Response\n11,7,1/2/2026,2,5\n12,7,1/2/2026,3,4",
  "a form with no ids": "Timestamp,x,y,What is your gender?\n2026/01/05 9:00,2,5,1\n2026/01/05 9:07,3,4,2",
  "a survey tool's codes":
    "id,submitdate,lastpage,startlanguage,seed,x,y\n7,2026-01-05,2,en,1234,2,5\n9,2026-01-05,2,en,991,3,4",
  "labels after their numbers": "participant,x,y\np,Poor (2),5=best\nq,3. fair,(4) good\nr,6 - Don't know,N/A",
  "a crowd batch": csv(
    [
      "HITId",
      "WorkerId",
      "Input.video1",
      "Input.video2",
      "Answer.n_play1",
      "Answer.n_play2",
      "Answer.rating1",
      "Answer.rating2",
    ],
    ["h", "A", "x", "y", 1, 1, 2, 5],
    ["i", "B", "y", "x", 1, 2, 4, 3],
  ),
  "a crowd batch that shuffles its slots": csv(
    [
      "WorkerId",
      "Input.Q1",
      "Input.Q2",
      "Answer.Q1_URL",
      "Answer.Q2_URL",
      "Answer.q1",
      "Answer.q2",
      "Answer.t1",
      "Answer.t2",
    ],
    ["A", "x.wav", "y.wav", "x", "y", 2, 5, 1, 1],
    ["B", "x.wav", "y.wav", "y", "x", 4, 3, 1, 1],
  ),
  "a crowd batch of single clips": `AssignmentId,WorkerId,Input.video_url,Answer.smooth\na,${FOUR.trim().replaceAll("\n", "\na,")}`,
  "a crowd form's JSON": csv(
    ["WorkerId", "Input.audio_url", "Answer.taskAnswers"],
    ...[
      ["A", "x", 2],
      ["A", "y", 5],
      ["B", "x", 3],
      ["B", "y", 4],
    ].map(([who, clip, value]) => [who, clip, json([{ naturalness: radio(value) }])]),
  ),
  "a row for each screen": recordsAsCsv([...screensOf("p", 2, 5), ...screensOf("q", 3, 4)]),
  "the same as JSON": json([...screensOf("p", 2, 5), ...screensOf("q", 3, 4)]),
  "a line of JSON for each participant": `${json(screensOf("p", 2, 5))}\n${json(screensOf("q", 3, 4))}\n`,
  "a question on the screen after its clip": csv(
    ["run_id", "trial_type", "stimulus", "response"],
    ...[
      [1, "x", 2],
      [1, "y", 5],
      [2, "x", 3],
      [2, "y", 4],
    ].flatMap((each) => clipThenLikert(...each)),
  ),
  "a key for each stimulus": csv(
    ["subject", "trial_type", "stimulus", "response"],
    ...[
      ["p", 2, 5],
      ["q", 3, 4],
    ].flatMap(([who, x, y]) => [
      [who, "html-button-response", "Ready?", 0],
      [who, "survey-likert", null, json({ x, y })],
    ]),
  ),
  "zones, with a slider's moves": `Participant Private ID,Participant Public ID,Zone Type,Response,Spreadsheet: video\n${[
    [1, "x", 2],
    [1, "y", 5],
    [2, "x", 3],
    [2, "y", 4],
  ]
    .map(
      ([who, clip, value]) =>
        `${who},B,continue_button,,${clip}\n${who},B,response_slider_value,1,${clip}\n${who},B,response_slider_endValue,${value},${clip}\n`,
    )
    .join("")}END OF FILE`,
  "components' columns, and a loop of practice":
    "movie,practice.thisN,trials.thisN,slider.response,slider.rt,key_resp.keys,participant,\n,,,,,space,p,\nx,0,,5,1.1,,p,\nx,,0,2,1.5,,p,\ny,,1,5,2.5,,p,\nx,,0,3,0.9,,q,\ny,,1,4,1.2,,q,\ny,,2,None,None,,q,",
  "a listening test": `session_test_id,email,trial_id,stimuli_rating,stimuli,rating_time\nt,p,a, 2 ,x,81\nt,p,a, 5 ,y,81\nt,q,a, 3 ,x,77\nt,q,a, 4 ,y,77`,
  "an older survey, with codes over its own columns":
    "V1,V2,V3,x,y\nResponseID,Status,Finished,How good?,And this?\nR_1,0,1,2,5\nR_2,0,1,3,4",
  "a survey that asks for a year, and assigns a condition":
    "StartDate,Progress,ResponseId,x,y,Q3,Q4,code,condition\nStart Date,Progress,Response ID,First?,Second?,When were you born?,Do you consent?,code,condition\n1/2/2026,100,R_1,2,5,3,1,48213,1\n1/2/2026,100,R_2,3,4,2,1,99120,2",
  "a survey in which a panel's id is missing":
    "StartDate,Progress,ResponseId,x,y,PROLIFIC_PID\n1/2/2026,100,R_1,2,5,\n1/2/2026,100,R_2,3,4,5f1",
  "a form that is a quiz": "Timestamp,Score,x,y,Anything else?\n1/5/2026 9:00,0 / 0,2,5,\n1/5/2026 9:07,0 / 0,3,4,no",
  "words with a gloss": `${LONG}p,x,Poor - mostly jerky\np,y,Excellent - flawless\nq,x,Fair: so-so\nq,y,Good`,
  "a column for each radio button":
    "WorkerId,Input.video_url,Answer.q.2,Answer.q.3,Answer.q.4,Answer.q.5\nA,x,true,false,false,false\nA,y,false,false,false,true\nB,x,false,true,false,false\nB,y,false,false,true,false",
  "slots with letters": "worker,system_a,mos_a,system_b,mos_b\nA,x,2,y,5\nB,y,4,x,3",
  "buttons, and a number typed into a last screen": csv(
    ["subject", "trial_type", "stimulus", "button_pressed", "responses"],
    ...[
      ["p", 2, 5],
      ["q", 3, 4],
    ].flatMap(([who, x, y]) => [
      [who, "image-button-response", "x", x, null],
      [who, "image-button-response", "y", y, null],
      [who, "survey-text", null, null, json({ Q0: "25" })],
    ]),
  ),
  "a clip, a cross, and then a slider with its question": csv(
    ["subject", "trial_type", "stimulus", "response"],
    ...[
      ["p", "x", 2],
      ["p", "y", 5],
      ["q", "x", 3],
      ["q", "y", 4],
    ].flatMap(([who, clip, value]) => [
      [who, "video-keyboard-response", json([clip]), null],
      [who, "html-keyboard-response", "+", null],
      [who, "html-slider-response", "<p>How smooth?</p>", value],
    ]),
  ),
  "a slider of its own for practice":
    "stimFile,pracTrials.thisN,slider_prac.response,slider.response,participant\nx,0,5,,p\nx,,,2,p\ny,,,5,p\nx,,,3,q\ny,,,4,q",
  "a procedure of practice":
    "Subject,Procedure,Stimulus,Rate.RESP\n1,PracProc,x,5\n1,Main,x,2\n1,Main,y,5\n2,Main,x,3\n2,Main,y,4",
  "footers in more words": "rater,x,y\np,2,5\nq,3,4\nAverage per clip,2.5,4.5\nNumber of raters,2,2",
  "a count under a long table": `${LONG}${FOUR}N,,4`,
  "a flag of practice":
    "participant,stimulus,rating,is_training\np,x,5,TRUE\np,x,2,FALSE\np,y,5,FALSE\nq,x,3,FALSE\nq,y,4,FALSE",
  "a phase of practice": "participant,stimulus,rating,block\np,x,5,Warm-up\np,x,2,1\np,y,5,1\nq,x,3,1\nq,y,4,1",
  "a column that says who was trained":
    "participant,stimulus,rating,training\np,x,2,yes\np,y,5,yes\nq,x,3,no\nq,y,4,no",
  "a score beside a mark for being right": "participant,stimulus,score,accuracy\np,x,2,1\np,y,5,0\nq,x,3,1\nq,y,4,1",
  "a total under a long table": `${LONG}${FOUR}Total,,14\n,Mean score,3.5\nAverage,x,2.5`,
  "a rater whose initials are SD": LONG + FOUR.replaceAll("p,", "SD,"),
  "a row of units": `${LONG}-,(name),1-5\n${FOUR}`,
  "a row of units in a wide table": "participant,x,y\n,points,points\np,2,5\nq,3,4",
  footers: "participant,x,y\np,2,5\nq,3,4\nN,2,2\nMean score,2.5,4.5\nMax,3,5\nStd. Dev.,0.7,0.7",
  "a footer in another language": "participant;x;y\np;2;5\nq;3;4\nKeskiarvo;2,5;4,5",
  "raters called Max and N": "participant,x,y\nMax,2,5\nN,3,4",
  "facts about stimuli":
    "video,bitrate_kbps,fps,codec,p,q,Mean score,N\nx,500,5,h264,2,3,2.5,2\ny,900,5,h264,5,4,4.5,2",
  "the header again, in another order": `${LONG}p,x,2\np,y,5\nrating,participant,stimulus\n3,q,x\n4,q,y`,
  "no answer, in other words": `${LONG}${FOUR}r,x,None\nr,y,-\ns,x,undefined`,
  "counts of each rating": "stimulus,rating,count\nx,2,1\nx,3,1\nx,5,0\ny,4,1\ny,5,1",
  "counts under the scale's words": "video,Bad,Poor,Fair,Good,Excellent,Total\nx,0,1,1,0,0,2\ny,0,0,0,1,1,2",
};

/** In each, x is chosen over y three times in four. */
export const CHOICE_SAMPLES = {
  "whether A was chosen": "observer,condition_B,condition_A,is_A_selected\np,y,x,1\nq,x,y,0\nr,y,x,1E+00\ns,x,y,1",
  "whether the right one won": "user,left,right,right_won\np,y,x,TRUE\nq,x,y,FALSE\nr,y,x,TRUE\ns,x,y,TRUE",
  places: "subject,stim1,stim2,rt1,rt2,response\np,x,y,1,2,1\nq,y,x,1,2,2.0\nr,x,y,1,2,1\ns,x,y,1,2,2",
  sides: "participant,left_video,right_video,choice\np,x,y,Left\nq,y,x,right\nr,x,y,left\ns,x,y,right\nTotal,,,4",
  "the columns' names, and ties":
    "judge,model_a,model_b,winner\np,x,y,model_a\nq,y,x,model_b\nr,x,y,tie\ns,x,y,tie (both bad)",
  "right and wrong":
    "name,choice_reference,choice_non_reference,choice_answer,choice_time\np,x,y,correct,9\np,x,y,correct,8\nq,x,y,correct,7\nq,x,y,incorrect,9",
  "winners and losers": "winner,loser\nx,y\nx,y\ny,x\nx,y",
  "a count for each row": "first,second,chosen,n\nx,y,x,3\nx,y,y,1",
  "a count for each side": "A,B,wins_A,wins_B,ties\ny,x,0,2,2",
  "a matrix of wins": ",x,y\nx,-,3\ny,1,-",
};
