# Patterns over lower-case words. As in a regular expression: ( | ) ? * + {2,3} ^ $. Also:
#   _  any word      ...  any words      ~ing  a word with this ending      VERB  one of the lexicon's      NUMBER      ADDRESS
#   !x  x does not come next      &x  x comes next      a / b  the match starts at b, straight after a
#   CAPITALS  a list of words.yaml, or one of these names
names:
  NOT: (n't|not)
  ADVERB: (!VERB ~ly|FILLERS)
  SUBJECT: (SUBJECT_PRONOUNS|OTHER_SUBJECTS|DETERMINERS|oxfam)
  OBJECT: (DETERMINERS|OBJECT_PRONOUNS|\$|oxfam)
  # "is it safe", but not "do it" or "would love to"
  POLAR: (do|have) NOT? (SUBJECT_PRONOUNS|people) | do NOT? (any|these|those|your) _{4}
    | !(do|have|had|must|BE_FORMS NOT? (a|an)|am !i|may (this|the|your)) AUXILIARIES NOT? SUBJECT
  # "how much money", before "would you give"
  WH_PHRASE: PREPOSITIONS? ((when|where|why) IN_WH? | !(when|where|why) QUESTION_WORDS IN_WH{0,6}) &AUXILIARIES
  IN_WH: "!(AUXILIARIES|SUBJECT_PRONOUNS|it|,) _"
  # "which is great", "when you donate", "how sad" and "what I need" ask nothing
  WH_QUESTION: "!(which ~ly|which AUXILIARIES !(NOT? SUBJECT_PRONOUNS)|when !AUXILIARIES|when am ~ing) WH_PHRASE
    | how (much|many) | !WH_PHRASE !(_{3,11} BE_FORMS) (how ($|HOW_WORDS|SUBJECT_PRONOUNS|to)
    | !(how|when|which (~s|~ly|BE_FORMS|you)) QUESTION_WORDS !(i|we|they|a|an|ever))"
  QUESTION: POLAR|WH_QUESTION
  # Without an auxiliary: "you coming tonight", and after "and": "your address".
  CLIPPED: you ~ing (!AUXILIARIES _)* $
  ECHO: (you|(your|yourself) (!AUXILIARIES _){0,3}) $
  # One that is sure enough to end the clause before it.
  WH_INVERTED: WH_PHRASE _ NOT? SUBJECT_PRONOUNS
  INVERTED: "!(_ _ !(have|do) AUXILIARIES) ((is|was) NOT? (there !PREPOSITIONS|this|(it|that) (ok|okay|correct|right|not|possible))
    | (does|REQUEST_MODALS) NOT? (SUBJECT_PRONOUNS|it|that|this) | (should|may|shall) NOT? SUBJECT_PRONOUNS
    | (are|do|did|have|were) NOT? you | are there !(PREPOSITIONS|BREAK|COORDINATORS))"
  CLAUSE: SUBJECT_PRONOUNS|please|it|that|my|thanks|thank|but|sir|let|QUESTION
  BREAK: ($|PAUSES)
  ASIDE: (say|see|look|correct|wait|listen) &(i|we|BREAK) | please (&(REQUEST_MODALS|i|BREAK|SUBORDINATORS you|OBLIGATION|AWAITING (to|for))|!VERB _ &(, (please|i)))
    | !(say|see|look|correct|wait|listen|please) ASIDES &(BREAK|CLAUSE)
  ANSWER: ANSWERS &(BREAK|i|and|but|thanks|thank|yet)
  # "Note that", "be rest assured", "I want you to know": these only announce a statement.
  TELLING: (please|do|DIRECTIVE|OBLIGATION)* (NOTING (that|&(BREAK|SUBJECT_PRONOUNS))|be _? INFORMED that?|rest assured that?)
  FORMULA: TELLING|COURTESIES|OPENERS|ANSWER|ASIDE|FAREWELLS
  # What a hearer can be told to do.
  DEED: ADVERB* (not|never)? !(ADVERB|not|never|STATIVES|SUBJECT|PREPOSITIONS|COORDINATORS|AUXILIARIES|BREAK|~ing) _ | do OBJECT | bring
  # "Please don't", with no verb to forbid.
  REFUSAL: (please? do NOT please?|please no|(better|let us) not|i ('d|would) rather you did NOT) &($|PAUSES (SUBJECT_PRONOUNS|it|that|thanks|thank))
  DIRECTIVE: (i|we) (ADVERB|am|'m|are|will|would|'d|shall|do|must)* DIRECTING (you (ADVERB|in _{1,4})* to|that you should?|you should|you &VERB)
    | (i|we) (will|would|'d|shall) ADVERB* (like|love|appreciate|be grateful) (you to|you &VERB|(it? if|that) you (can|could|would|will)?)
  OBLIGATION: you ADVERB* ((will|would|'ll|shall)? ADVERB* (have|need|needs) to | must | should
    | (are|'re|will be) ADVERB* (TOLD ADVERB*)? to | have (NUMBER|two|three) (hours|days) to)
    | either you | the only way to _{1,4} is (for you)? to
    | (all|what|the only thing) (that? (you _{1,4} do|(i|we) _{1,2} (from you|you to))|is _{1,3}) _{0,3} is ADVERB* (for you to|that you should?|to|&VERB)
    | (is|'s) _{0,2} for you to &(VERB OBJECT) | it (is|'s|will be|would be) ADVERB* (IMPORTANCE|advisable|better|best) (that? you should?|for you to)
  URGING: (please|do)* ((make sure|ensure|be sure) that? you | promise me? (to|&not) | (endeavour|endeavor|ensure|do well|feel free &and|proceed|(try|do) _? (your|ur) _? best|try as much as (you can|possible)) (to|and))
    | please? do &(!do VERB)
  PRECONDITION: (unless|until|till|once|as soon as|immediately|provided that?|the moment) you can? (have &(~ed|BASE_FORMS))?
    | (when|after) you have? &((pay|paid|send|sent) _{0,4} (FEES|PRICE|money|payment) | paid) | after you &(DEMANDED ... FUTURE)
  # What stands before an indirect question.
  PREFACE: (AUXILIARIES|INQUIRIES|DESIRES|PREFACE_WORDS)*
  INDIRECT: ((if|whether) &_|&(QUESTION_WORDS _))
  WONDERING: "!you PREFACE (INTENTIONS PREFACE INQUIRIES|!(know|see|ask) INQUIRIES) PREFACE INDIRECT"
  ASKING: "!did PREFACE (know|ask) PREFACE INDIRECT"
  TO_HEARER: (contact|call|send|give|inform|forward|show|tell|let|assure) (it|them)? to? you &(OBJECT|PREPOSITIONS|know|.)
  FUTURE: (will|shall|'ll|going to|gonna)
  WILL: (FUTURE|may|might|could|would|can) (ADVERB|be|have to|(forced|compelled) to|have _ _ (but|than) to)*
  # A demand whose refusal has a price, which the rest of the sentence names.
  DUE: PRICE | (your|the|a|full)* _? (payment|money|funds|FEES|BILLS)
  ULTIMATUM: (if you (do NOT|(fail|refuse) to)|should you (not|fail to)|failure to|unless you) ADVERB* (COMPLYING|_ _? DUE)
    | (if (i|we) (do|have) NOT|unless (i|we) have?) (get|receive|received) DUE
    | unless DUE _{0,3} (is|are|has been) (paid|received|made|settled) | if DUE _{0,3} (is|are) NOT (paid|received|made|settled)
  ORDER_OR: ^ (please|OBLIGATION)* (COMPLYING|VERB _? DUE) ... (or else?|otherwise) ,?
  OUTCOME: ADVERB* (face|risk|(be|get) (!(STATES|started) ~ed|cut off|sent to)|go to PENALTIES|suffer)
  # What a speaker who asks "Will you ...?" does not want done.
  FEARED: (ever|really)? ((charge|bill|fine|ban|spam|report|blame|judge|lie to) (me|us) | (sell|leak|misuse) (my|our) _? (data|details|information|info|number)
    | share (my|our) _? (data|details|information|info) !(with (me|us|the|my)))
  # What is promised in return for a deed.
  REWARD: you (FUTURE|can|could|may) ADVERB* (receive|get|win|earn|qualify|be (paid|refunded|rewarded|credited|entered|eligible))
    | (i|we) (FUTURE|can) ADVERB* (PAYING|LIFTING|reimburse|unlock|restore|double) (you|your|the _? VALUABLE|the _? BURDENS)
  VALUABLE: (VALUABLES|\$|£|€|%)
  TO_YOU: (to|for|into|in) (you|your _? (account|favour|favor|name|wallet|card))
  PRICE: (\$|£|€|usd) NUMBER MONEY? | NUMBER (thousand|hundred|us)? (MONEY|€|£|\$)

# The set phrases. The longest wins: "no" in "no i havent", but not in "no child should starve".
formulas:
  COURTESIES: please? do? COURTESIES
  OPENERS: "!(_{0,3} welcome to) OPENERS"
  ANSWERS: ANSWER
  ASIDES: ASIDE
  REFUSAL: REFUSAL
  FAREWELLS: FAREWELLS !of | TELLING

# Words that open a request, by its rule. The parser is shown `shown_for` of words.yaml, or "Please", in their place.
requests:
  directive: "!TELLING DIRECTIVE (URGING|go ahead and)? &DEED"
  obligation: "!TELLING OBLIGATION (URGING|go ahead and)? &DEED"
  imperative: "!FORMULA URGING &DEED | &(!DIARY_VERBS VERB (now|today|back|here)? ,? (and|or) (i|we|you) FUTURE)"
  need: (what|all|the only thing) that? ((i|we) (ADVERB|will)* DESIRES|is (needed|required)) (from you|now|ADVERB)* (is|are) &(!to _)
    | (i|we) (am|'m|are|'re) still? missing &your | it would help if (i|we) had
    | (REQUEST_MODALS you)? please? do? let (me|us) have &(your|the)
  awaited: ((i|we)? (ADVERB|am|'m|are|will|shall|be|here)*) AWAITING (for|to (receive|receiving|get|getting|have|read)?)? &(your|the _{0,3} AWAITED)
    | (if|unless) (i|we) (do NOT)? (get|receive) &(DUE|(your|the) _{0,3} AWAITED)
  threat: (if you (do NOT|(fail|refuse) to)|should you (not|fail to)|failure to) &(DEED ... (FUTURE|may|result))
  reward: REWARD ... / if you &(!OUTCOMES ADVERB* VERB)
  warning: ^ (please|OBLIGATION)* VERB ... or else? / &OUTCOME
  precondition: PRECONDITION &(ADVERB* (DEMANDED|BASE_FORMS))
  bargain: if you &(DEMANDED ... (you FUTURE|(i|we) FUTURE _{1,3} (you|your))) | if you &(!(OUTCOMES|ADVERB* NOT) ADVERB* VERB ... REWARD)

requests in questions:
  how about: (how|what) about &(!(~thing|TIMES) ~ing|you|we|if)
  why not: why (not|do n't (you|we))
  modal question: would it be possible to !(... my) | !(REQUEST_MODALS NOT? you ADVERB* FEARED) (REQUEST_MODALS|may) NOT? ADDRESSEES !rather
  let's: shall we

# Where a run ends. Each row's key is an example, with | for a cut and + for none. The first row that matches decides.
boundaries:
  "the fee, which + you have to pay": "(QUESTION_WORDS|QUESTION_WORDS _|AUXILIARIES|NOT|if|when|whether|unless|think|said|say) / (DIRECTIVE|OBLIGATION)"
  "to get it | you have to pay the fee": (DIRECTIVE|OBLIGATION) ADVERB* VERB (OBJECT|PARTICLES|to (me|us))
  "it came so | i want you to sign": "!(the|a|any|that) _ !(EMBEDDERS|that) _ / DIRECTIVE DEED"
  "it is late | make sure you sign": "!(SUBJECT_PRONOUNS|AUXILIARIES|NOT|ADVERB|to|please) _ / !(do !(_ (me|us|back))|proceed) URGING DEED"
  "it ships | once you pay": PRECONDITION ADVERB* (DEMANDED|BASE_FORMS) | if you (do NOT|(fail|refuse) to) VERB
  "you get $5 | if you join": REWARD ... / if you !OUTCOMES ADVERB* VERB
  "reply | and i will pay you": ^ please? !DIARY_VERBS VERB / (and|or) (i|we|you) FUTURE
  "pay | or face a fine": ^ (please|OBLIGATION)* VERB ... / ,? or else? OUTCOME
  "unless you pay | , bailiffs will call": ^ ULTIMATUM ... / PAUSES !(COORDINATORS|QUESTION_WORDS) _{1,4} (FUTURE|may)
  "unless you pay | bailiffs will call": ^ ULTIMATUM ... !(DETERMINERS|QUESTION_WORDS) _ / the? AUTHORITIES (FUTURE|may)
  "pay | or bailiffs will call": ^ (please|OBLIGATION)* VERB ... / or else? (AUTHORITIES|it|there) (FUTURE|may)
  "to stop this | call 555": "!(SUBJECT_PRONOUNS|AUXILIARIES|NOT|ADVERB|DETERMINERS|PREPOSITIONS|COORDINATORS|PAUSES|do) _ / (call|visit|click|dial) (ADDRESS|NUMBER|here)"
  "once you pay the fee | we will ship": ^ (PRECONDITION|if you) ... !(UNFINISHED|COORDINATORS) _ / (SUBJECT_PRONOUNS|it|(your|my|our|the) !OBJECT (!SUBJECT_PRONOUNS _){1,2}) FUTURE

  # After a pause
  "i paid | , it is late": PAUSES (but|and you $|please _|SUBJECT_PRONOUNS|!(COORDINATORS|please) FORMULA|OTHER_SUBJECTS AUXILIARIES|am (a|an|~ing))
  "i paid | , where is it": PAUSES !(which|who|where) QUESTION | PAUSES where is it
  "if i can + , help others": ^ _ i ... / PAUSES _ !OBJECT_PRONOUNS
  "if it fails | , restart it": ^ (SUBORDINATORS ... | PREPOSITIONS (!AUXILIARIES _)* | !(VERB|SUBJECT_PRONOUNS|please) _{1,2}) / PAUSES (do|just|VERB)
  "i am here | , call me": PAUSES (do? VERB (me|us|(it|them) back? to (me|us))|let|do NOT VERB)
  "if it fails | , the light is red": ^ SUBORDINATORS ... / PAUSES DETERMINERS

  # At a coordinator
  "i am fine | and you": ^ (!PREPOSITIONS _)* / and you $
  "i am at home | and yourself": and yourself $
  "pay + so i can ship": so SUBJECT_PRONOUNS (can|could|may)
  "if it rains + and i stay": ^ (if|when|unless|once) ... / (and|or) !please
  "i like it here | but the room is cold": ^ !SUBORDINATORS _{3,} !EMBEDDERS _ / but (DETERMINERS|OTHER_SUBJECTS|QUANTIFIERS|if) _ _
  "it broke | and i left": _ _ / COORDINATORS (please|i|we|they|he|she|thank|thanks)
  "it broke | and it is late": COORDINATORS (you|it|there|that|this) AUXILIARIES | but (you|it|there|that|this)
  "who are you | and what now": ^ &QUESTION_WORDS &QUESTION _{3,} / COORDINATORS QUESTION_WORDS
  "fine | but how do i pay": COORDINATORS (WH_INVERTED|(how|what) about|&(what|how|where|why) WH_PHRASE _ SUBJECT|have &(a _ TIMES)|&(_ SUBJECT_PRONOUNS|is|does) POLAR)
  "pay it | or your card will lapse": ^ (VERB|please|you) _+ / COORDINATORS DETERMINERS (!SUBJECT_PRONOUNS _){1,3} MODALS
  "pay it | or else we sue": (or else|otherwise) SUBJECT
  "i am here | so call me": _ !(AUXILIARIES|SUBJECT_PRONOUNS|to|and) _ / (so|then|therefore) (do? VERB OBJECT|do NOT VERB)
  "i sent it | and call me": ^ (i|we) (!(he|she|they|it|who|to|MODALS) _)+ / COORDINATORS ADVERB* VERB back? to? (me|us)
  "sign it | and forward the form": ^ please? VERB (!(SUBJECT_PRONOUNS|to) _){2,} / and (forward|wire|email|text) OBJECT
  "red + and blue": (PAUSES|COORDINATORS)
  "red and + we know it": (COORDINATORS|please) /

  # With nothing to mark it
  "i can help | what do you need": "(_ _|!PREPOSITIONS _) / &QUESTION_WORDS WH_INVERTED"
  "i can help | what is your name": "!(EMBEDDERS|PREPOSITIONS|me|us|BE_FORMS) _ / (how|what) about | &(what|how|where|why) WH_PHRASE _ NOT? SUBJECT"
  "if it fails | what happens next": ^ if ... !EMBEDDERS _ / &what WH_QUESTION
  "how much money + would you give": ^ PREPOSITIONS? QUESTION_WORDS IN_WH{0,6} / AUXILIARIES
  "it broke | can you help": "!(QUESTION_WORDS|AUXILIARIES|NEGATORS|to|i|we|they|need|if) _ / INVERTED"
  "could you + please help": (AUXILIARIES|to|(^|MODALS|if|that) SUBJECT_PRONOUNS) / please
  "it broke | please help": please !(BREAK|COORDINATORS|SUBORDINATORS|PREPOSITIONS)
  "i think + i can": UNFINISHED /
  "it works | thanks": "!SUBJECT_PRONOUNS _ / thanks | thank you | let (me|us) | &(have _ _ TIMES) COURTESIES"
  "i wish + i was": ^ _{1,2} /
  "return the ladder | we need it": (i|we) DESIRES (it|them)
  "the big room + i have is cold": (QUESTION_WORDS _{0,3}|the _{0,2}|any _) /
  "until it is paid | your order will wait": ^ SUBORDINATORS (!MODALS _)* / (your|my|our) _ MODALS
  "it can always + help me": (SUBJECT_PRONOUNS|OTHER_SUBJECTS|VAGUE_WORDS|help|me|~ly|MODALS _{0,2}|^ &QUESTION ...) / VERB
  "my card got lost | send me one": VERB (me|us)
  "is there a number + i can call": ^ &QUESTION ... / (i|we) (can|could|should) !NEGATORS
  "it never came | i want a refund": (i|we) (AUXILIARIES|DESIRES|AWAITING|just|think|hope|really|never)
  "my card got lost | it 's gone": (it|they|you|there) ('s|'re|'ll) | that 's | it THIRD_PERSON_AUXILIARIES

# Where the clause that a courtesy takes with it ends.
courtesies:
  "thanks | send the link": ^ (thanks|_ you) / VERB | !(a|all) DETERMINERS
  "thanks for this + and for asking": ^ _{3,} / and (~ing|for|DETERMINERS)
  "thanks for that | and goodbye": PAUSES|please|but|and
  "thanks for that | i will call": "!(EMBEDDERS|QUESTION_WORDS) _ / i|we"
  "thanks | is it ready": ^ COURTESIES / QUESTION
  "thanks a lot | can you call": "!(QUESTION_WORDS|AUXILIARIES|to|i|we|they) _ / INVERTED|WH_INVERTED|(what|how) (about|is|are) SUBJECT"

# A tag that turns its sentence into a question. The second row needs a question mark.
tags:
  "you paid it | , did n't you": _{3} / , (right|correct|&(_ _) TAGS) $
  "you paid it | did n't you": _ _ !(QUESTION_WORDS|COORDINATORS) _ / &(_ n't) TAGS $
  "you paid by card | right": ^ (you|your|so) _+ !(NO_TAG_AFTER|~ly) _ / (right|correct) $
marked tags:
  "it is paid | , ok": _{3} / , TAGS $
  "it is paid by card | right": _ _ !(NO_TAG_AFTER|~ly) _ / (right|correct) $

# What stands before a colon is a label, such as "Sort code", if it is not one of these.
clauses:
  please find: _{4} | _{0,2} (please|SUBJECT_PRONOUNS|AUXILIARIES)
  pay here: VERB (OBJECT|PREPOSITIONS|here|now) | !NOUN_LIKE_VERBS VERB !LABEL_NOUNS

# A known verb that opens a clause, and that a tagger may take for a noun.
imperatives:
  book a table: "!(DIARY_VERBS|fine|stuck) VERB (OBJECT|here|up|out|back|now)"
  never wire money: never !(DIARY_VERBS|read|put|let|set|run|come|hurt) VERB
  restart laptop: "!(DIARY_VERBS|NOUN_LIKE_VERBS|_ of|_{1,3} AUXILIARIES) VERB"
  talk to sales: "!(close|fine|stuck|... AUXILIARIES) VERB (to|on|in|for|at)"
  open account: "!(STATIVES|NOT_TERSE|_ (ends|expires|of|and|NUMBER|LABEL_NOUNS|BREAK|~ed|~ing $|~ing PREPOSITIONS|complete|successful)|... (AUXILIARIES|SUBJECT_PRONOUNS)) VERB &(_{1,5} $)"

# What the hearer stands to lose or gain, whatever the class of the verb. The match starts at the verb's base form.
LOSE:
  you will go to jail: (you|your _{1,3}) WILL / _ _{0,3} (PENALTIES|to the? _? AUTHORITIES|to the? sender)
  we will take you to court: WILL / _ (_ (you|your _{1,2})|you|your _{1,2}) _? (to the? _? AUTHORITIES|_? PENALTIES)
  we will take legal action: WILL / !(pay|waive|cancel|cover|avoid) _ _{0,2} (PENALTIES|_ against you) | involve the? AUTHORITIES
  a penalty will apply: (^|!no _) PENALTIES _{0,4} (WILL|has been) / !(waive|cancel|drop) _
  $9 will be taken from your account: PRICE _{0,2} (WILL|been) / (debit|deduct|charge|take) (from|to) your
  your account stays locked: your _{1,2} WILL / (remain|stay) (limited|locked|blocked|suspended|frozen|on hold)
  the case goes to a collection agency: (WILL|case|matter) / (refer|report|pass|hand) _{0,3} to (the|a)? _? AUTHORITIES
  the police will come for you: AUTHORITIES (FUTURE|may) ADVERB* be? / !(help|protect|assist) _ _{0,2} (you|your)
  we will sue: WILL / (sue|prosecute|press charges)
  you will hear from our lawyers: you WILL / hear from (my|our) (lawyer|lawyers|attorney|solicitors)
  your photos go online: (your|the) _? PRIVATE_THINGS WILL? / go (online|public|viral)
  your wife will find out: (your AUDIENCES|everyone|everybody) _{0,2} WILL? / (find out|(see|receive|get) (the|your) _? PRIVATE_THINGS)
  you will regret it: you WILL / (regret|blame|pay dearly)
  it will be charged to you: (amount|sum|card|account) WILL / (debit|deduct|charge|bill)
  i will publish your photos: WILL / EXPOSING (all|of)* (your|the|this|these|that) _? PRIVATE_THINGS !(_{0,3} to you)
  i will send it to your family: (WILL|or i) / (EXPOSING|tell) _{0,4} your AUDIENCES
  your data will be leaked: (PRIVATE_THINGS|it|everything) WILL / (leak|publish|expose|sell) | (EXPOSING|go) (to|with) (all|of)* your AUDIENCES
GAIN:
  you are the winner: (you|your _{1,2}) (AUXILIARIES|be|been|ADVERB)* / (be|become|emerge|select|choose|declare) _{0,5} WINNERS | entitle | entitled
  your number has won: your _{1,3} (has|have) ADVERB* / win
  your loan is approved: your _? VALUABLE (is|was|has been) ADVERB* / (approve|be (ready|available))
  we will make you rich: make you (rich|a millionaire) | (guarantee|promise) you? _{0,3} VALUABLE
  we will refund you: (refund|reward|compensate|reimburse|repay) you | pay you back | (PAYING|owe) to? you !(_{0,4} (time|details|information|to)) _{0,5} (VALUABLE|free _ !PREPOSITIONS)
  we will pay $5 into your account: PAYING _{0,4} VALUABLE _{0,8} TO_YOU | (release|refund|double|credit|unlock|restore) your _{0,2} (VALUABLE|account|payment|card)
  your fees are cancelled: BURDENS _{0,2} (WILL|been|are|is) / LIFTING
  you will be paid 25%: you (FUTURE|are to) ADVERB* be ADVERB* / PAYING
  we will waive the fee: WILL / LIFTING _{0,3} BURDENS

# What a run is in a sentence that has one of these: the price of not doing as asked. The match is at the run's start.
threats:
  unless you pay, bailiffs will call: (ULTIMATUM ...|ORDER_OR) / !(SUBORDINATORS|DIRECTIVE|OBLIGATION) _{1,5} (FUTURE|may)
  bailiffs will call unless you pay: "!SUBORDINATORS _{1,5} (FUTURE|may) ... ULTIMATUM"

# Fees that are demanded with no verb of paying, by rule. The match is the target.
fees:
  price: (unpaid|outstanding|overdue) _{0,2} (FEES|BILLS) (of|is) PRICE
    | (FEES|BILLS) of PRICE &(_{0,2} (is|are|remains) ADVERB* (due|outstanding|unpaid|overdue|payable))
    | (FEES|BILLS|deposit) of PRICE &(applies|(is|are|will be) ADVERB* (required|needed))
  debt: you ADVERB* owe (me|us)? / PRICE
  condition: (unless|until|once|after|as soon as|if) / (the|your)? (_? (FEES|BILLS) (of PRICE)?|PRICE) &((is|are|has been|have been) (not|being)? (paid|received|made|settled|confirmed|complete))
