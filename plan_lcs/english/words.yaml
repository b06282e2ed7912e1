# The closed classes of English words. A name in capitals stands for an earlier list.

modals: [can, could, would, will, should, shall, may, might, must, "'ll", "'d"]
be_forms: [am, is, are, was, were, "'s", "'re", "'m"]
do_forms: [do, does, did]
have_forms: [have, has, had, "'ve"]
auxiliaries: [MODALS, BE_FORMS, DO_FORMS, HAVE_FORMS]
question_words: [what, who, whom, whose, which, when, where, why, how]
subject_pronouns: [i, you, we, they, he, she]
# Who a pronoun stands for, as a frame's subject.
persons: {i: I, me: I, we: we, us: we, you: you}
owners: {my: I, our: we, your: you}
determiners: [the, a, an, my, your, our, their, his, her, its, this, that, these, those, any, some, all, every, each]
object_pronouns: [me, us, him, her, them, it]
prepositions: [to, for, in, on, at, of, with, from, about, by, into, under, through, as, like, than, without]
subordinators: [if, unless, when, whenever, once, while, although, though, since, because, before, after, until,
  whether, as, where, cause, incase]
days: [monday, tuesday, wednesday, thursday, friday, saturday, sunday]
# These start a modifier, so that a phrase's head stands before the first of them.
links: [about, after, as, at, before, by, for, from, in, into, like, of, on, over, that, through, to, when, where, which,
  who, with]
# Every other word is a content word.
function_words: [LINKS, QUESTION_WORDS, AUXILIARIES, SUBJECT_PRONOUNS, OBJECT_PRONOUNS, a, an, the, this, these, those,
  some, any, my, your, our, their, his, its, and, or, but, if, so, than, whether, be, been, being, not, no, there]

# A frame drops an object that says little, so only these make sense with none: "wait", but not "like".
intransitives: [agree, answer, apologise, apologize, apply, arrive, ask, call, cancel, care, change, chat, check, choose,
  click, come, confirm, continue, contribute, cook, dance, decide, dial, disagree, donate, drink, drive, eat, exercise,
  explain, fly, focus, forget, go, graduate, grow, hang, hear, help, hold, hurry, join, know, learn, leave, listen, live,
  log, login, look, move, order, pay, play, proceed, read, register, reply, respond, retire, run, search, shop, sign, sing,
  sleep, smoke, speak, start, stay, stop, study, swim, talk, think, travel, try, understand, verify, vote, wait, walk,
  work, worry, write, visit]
# With any other verb, a gain or loss may be done to its owner: "I was charged $20" is `LOSE [I charged [$20]]`.
gaining_or_losing: [earn, forfeit, gain, get, inherit, lose, miss, owe, receive, risk, save, waste, win]

negators: [not, "n't", never, neither, hardly]
nothing: [no, nothing, none, nobody]
refusing: [refuse, refuses, refused, refusing, decline, unable, unwilling]

# Answers that mean the same whatever came before: a plan's RESPOND [yes] and RESPOND [no]. cues.yaml has the others.
yes_openers: [yes, yeah, yea, yep, yup, yes please, for sure, sure thing]
no_openers: [nope, nah, no thanks, no thank you]
# These answer only before a pause or a new clause: "No, I ..." and not "No child ...".
yes_asides: [sure, of course, absolutely, definitely, certainly, correct, exactly, indeed, agreed]
no_asides: [no, not really, not yet, not at all, of course not, absolutely not, definitely not, certainly not, not today,
  not right now, not at this time, never, probably not]
# These answer only before a pause, since they could go on as a clause.
yes_clauses: [i do, i have, i will, i would, i can, i am, i did, it is, we do, we can, they do, will do, i agree,
  i totally agree, i completely agree, i definitely agree, i think so, i guess so, i believe so, i suppose so,
  that is right, that is correct, go ahead, i sure do, i sure will, i sure can, please do, i would love to, deal,
  it is a deal, we have a deal, you have a deal, you have got a deal, by all means, you bet, gladly, affirmative]
no_clauses: [i do not, i have not, i will not, i would not, i can not, i am not, i did not, it is not, i do not think so,
  i do not believe so, i disagree, i would rather not, not interested, i am not interested, no deal, no way, not a chance]
outright_yes: [YES_OPENERS, YES_ASIDES, YES_CLAUSES]
outright_no: [NO_OPENERS, NO_ASIDES, NO_CLAUSES]

# The stop after these ends no sentence.
leading_abbreviations: [mr, mrs, ms, mx, dr, prof, rev, capt, sgt, lt, mt, vs, approx, incl, excl, e.g, i.e, cf, p.o]
# These may end one.
closing_abbreviations: [a.m, p.m, etc, inc, ltd, co, corp, dept, jr, sr, ave, rd, blvd, jan, feb, apr, aug, sep, sept, oct,
  nov, dec, mon, tue, tues, thu, thur, thurs, fri]
# These are abbreviations only before a number.
numbering_abbreviations: [no, ext, apt, tel, ref, fig, vol]

# Chat spellings and irregular contractions, as a parser expects them.
spellings: {
  u: you, yu: you, ur: your, r: are, pls: please, plz: please, plse: please, pleas: please,
  thx: thanks, thanx: thanks, thnx: thanks, ty: thanks, tysm: thanks, thankyou: thank you, k: ok, kk: ok,
  im: I 'm, ive: I 've, youre: you 're, youve: you 've, youll: you 'll, youd: you 'd, theyre: they 're,
  theyve: they 've, theyll: they 'll, weve: we 've, itll: it 'll, thats: that 's, whats: what 's, hows: how 's,
  wheres: where 's, whos: who 's, whens: when 's, theres: there 's, heres: here 's, hes: he 's, shes: she 's,
  dont: do n't, doesnt: does n't, didnt: did n't, cant: can n't, cannot: can not, wont: will n't, isnt: is n't,
  arent: are n't, wasnt: was n't, werent: were n't, havent: have n't, hasnt: has n't, hadnt: had n't,
  wouldnt: would n't, couldnt: could n't, shouldnt: should n't, aint: am n't, "can't": can n't, "won't": will n't,
  "ain't": am n't, "shan't": shall n't, "let's": let us, wanna: want to, gonna: going to, gotta: have to,
  gimme: give me, lemme: let me, dunno: do n't know, idk: I do n't know, lmk: let me know, hbu: how about you,
  wbu: what about you, wat: what, wut: what, wht: what, hw: how, abt: about, cuz: because, coz: because,
  bc: because, cud: could, wud: would, shud: should, tmrw: tomorrow, ppl: people,
  mustnt: must n't, shant: shall n't,
}

full_forms: {"'s": is, "'re": are, "'m": am, "'ve": have, "'ll": will, "'d": would, "n't": not}
# After these, 's is "is".
before_is: [QUESTION_WORDS, it, that, here, there, he, she, mum, name, password, pin, code, number]
