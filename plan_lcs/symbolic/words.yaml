# The lists and set phrases that the planner's rules consult. Verb classes are in lexicon.yaml.
# A name in capitals stands for an earlier list, or for one of english/words.yaml.

# What the parser is shown in place of a word, beside the chat spellings.
parser_spellings: {ya: you, yr: your, kindly: please, us$: $, asap: now, i: I, "&": and, n: and}

# Spellings that are also words, read as contractions only where a clause can start.
clause_spellings: {its: it 's, ill: I 'll, id: I 'd, lets: let us, y: why}

# Set phrases that open a clause. A phrase matches with its contractions too.
openers: [YES_OPENERS, NO_OPENERS, hi, hello, hey, hi there, hello there, hey there, good morning, good afternoon,
  good evening, good night, oh, ohh, ah,
  um, umm, uh, hmm, hm, wow, lol, haha, ha, ok, okay, alright, well, so, and, but, or, also, then, anyway, anyways,
  however, actually, honestly, plus, btw, by the way, no problem, no worries, excuse me, pardon me, sir, ma'am,
  bye, goodbye, because, otherwise, or else, oh no, oh my, if so, if not, in fact, in that case, unfortunately, sadly, p.s.,
  you are welcome, your welcome, you are very welcome, believe me, trust me,
  fyi, therefore, meanwhile, moreover, furthermore, hence, dearest, lastly, nb, n.b., ps]

# The same, but only before a pause or a new clause: "No, I ..." and not "No child ...".
asides: [YES_ASIDES, NO_ASIDES,
  great, good, nice, cool, awesome, perfect, fine, right, all right, sorry, now, first, finally, again, wait,
  look, listen, see, i mean, i see, got it, i am sorry, same here, me too, maybe, please, just,
  shoot, really, very good, very nice, sounds good, sounds great, etc, ect, say, gosh, man, dear]

# The same, but only before a pause, since they could go on as a clause.
answers: [YES_CLAUSES, NO_CLAUSES, you know, you see, come on, let me see, let us see, go figure, guess what,
  so do i, so am i, so have i, so did i, so would i, neither do i, neither am i, neither have i]

# Set phrases that take the rest of their clause with them.
thanking: [thank you, thanks, many thanks, i thank you, we thank you, i appreciate, we appreciate, much appreciated,
  i really appreciate, we really appreciate, i do appreciate, i want to thank, i would like to thank,
  appreciate it, i greatly appreciate, we greatly appreciate]
courtesies: [THANKING,
  have a good, have a great, have a nice, have a wonderful, have a lovely, have a blessed, have a fantastic,
  have an awesome, have an amazing, have a happy, have a safe, have fun, you have a good, you have a great,
  you have a nice, you have a wonderful, i hope you have a, hope you have a, enjoy your, enjoy the rest, good luck,
  god bless, may god bless, bless you, see you, talk to you later, talk soon, best regards, kind regards, what a,
  what an, nice to, nice talking, nice chatting, do not worry, accept my,
  accept our, forgive me, pardon my, bear with, remain blessed, stay blessed, remain bless, stay bless,
  find below, find attach, permit me, allow me to introduce, take good care, extend my, find attached, find enclosed]
farewells: [take care, take your time, stay safe, get well soon]
tags: [right, correct, ok, okay, yes, no, huh, eh, is that right, is that correct, is n't it, do n't you, are n't you,
  do n't you think, would n't you, does n't it, did n't you, do n't they, are n't they, do n't you agree]

request_modals: [can, could, would, will]
how_words: [much, many, long, often, old, far, soon, about, come, so, exactly]
other_subjects: [it, that, this, there, these, those, anyone, anybody, someone, somebody, anything, everything, people,
  everyone, everybody]
third_person_auxiliaries: [is, has, was, does, will]
particles: [up, out, back, off, down, away, over, around]
quantifiers: [several, many, most, few, both, nobody, nothing, no]
money: [dollar, dollars, cent, cents, buck, bucks, euro, euros, pounds, usd, eur, gbp, btc, penny, dime, nickel]
tenders: [card, cards, giftcard, giftcards, voucher, vouchers, bitcoin, bitcoins, btc, crypto, cryptocurrency, ethereum, usdt,
  cash, gold, credit, credits]
dates: [DAYS, noon, midnight, january, february, march,
  april, may, june, july, august, september, october, november, december, tomorrow]
coordinators: [and, but, or, so, then]

# Words after which a pronoun starts a complement or a relative clause, and not a new sentence.
embedders: [think, thought, know, knew, hope, guess, believe, feel, say, said, says, see, sure, glad, sorry, wish,
  mean, means, understand, hear, heard, wonder, wondering, ask, asking, tell, told, suppose, assume, realize, agree,
  bet, afraid, happy, seems, show, shows, that, anything, something, everything, nothing, all, way, thing, things,
  time, amount, much, reason, one, best, least, most, info, information, maybe, perhaps, not, "n't", promise,
  hoping, thinking, imagine, confirm, verify, check, explain, remember, idea, curious, chance, more, else]

# Nouns and adverbs that say when, and so make no target.
times: [today, tomorrow, yesterday, tonight, now, moment, past, future, year, month, week, day, morning, afternoon,
  evening, night, time, while]
empty_nouns: [thing, one, lot, bit, way, stuff, kind, sort, course, fact, case, example, sure, part]
anaphors: {it: singular, this: singular, that: singular, them: plural, these: plural, those: plural}

# Verbs whose "it" or "that" stands for a whole clause, or for nothing.
clausal_verbs: [do, know, understand, think, believe, say, hear, make, mean, imagine, doubt, appreciate,
  realize, guess, hope, agree, consider, try, take, like, love, hate, tell, help]

# Wrappers take another verb as their complement, and give no frame themselves.
wishes: [want, like, love, wish, prefer, care, mind, consider, willing, interested, able, open, happy, ready, glad,
  agree, comfortable, kind, possible, inclined]
wrappers: [hope, plan, intend, try, go, decide, choose, mean, seem, appear, tend, use, manage, think, start, begin,
  continue, happen, get, aim, strive, expect, look, like, about, likely, sure, afford, remember, pleased, excited,
  eager, prepared, proud, committed, dedicated, work, attempt, bother, keep, end, come, risk, writing, calling,
  emailing]
negative_wrappers: [REFUSING, fail, forget, hesitate, reluctant, neglect, doubt]
obligations: [need, have, ought, require, suppose, got]
invitations: [welcome, free, encourage, invite, advise, ask, request, allow, permit]
directives: [need, want, like, ask, urge, encourage, invite, advise, recommend, suggest, request, require, beg, remind,
  insist, implore, love, appreciate]
attitudes: [think, believe, guess, hope, know, feel, suppose, understand, agree, see, hear, read, mean, say, realize,
  bet, assume, imagine, figure, wish, seem, look, sound, appear, sure, glad, happy, afraid, sorry, aware, doubt,
  notice, assure, promise, inform, show, find, note, admit, expect, like, love, certain, confident, true, advise,
  learn, good, great, nice, sad, awesome, suspect, reckon]

# Attitudes whose negation belongs to their complement: "I don't think I can".
negation_raisers: [think, believe, suppose, guess, feel, expect, imagine, sure, seem, look, doubt]
desires: [need, want, require, request]
importance: [important, necessary, essential, vital, crucial, imperative, mandatory, required, needed]
appreciation: [great, helpful, nice, wonderful, grateful, appreciate, awesome, good, amazing]
inquiries: [wondering, wonder, wondered, curious, know, ask, asking, see]

# Verbs that one cannot do on request.
statives: [be, have, like, love, want, need, know, think, believe, feel, agree, imagine, understand, see, hear, prefer,
  seem, hope, wish, mean, rather, mind, care, guess, bet, say, expect, trust, afford, relate, consider, receive,
  realize, expect]
linking_verbs: [be, sound, seem, appear]

# Verbs whose missing subject is the speaker: "Hope that helps".
diary_verbs: [hope, love, appreciate, wish, guess, need, want, understand, agree, thank, like, apologize, bet, know]
light_verbs: [make, take, give, do, have, place, put, provide]
receiving_verbs: [have, get, take, obtain, grab, ask, know, see]

# Verbs that only open the way to what is asked: "Click here to confirm".
gateways: [click, tap, press, visit, go, log, login, sign, follow, reply, call, scan, open, register]

# What else may stand before an indirect question: "I just wanted to ask you whether ...".
preface_words: [i, we, you, to, just, like, love, wanted, wanting, also, really, still, happen, calling, writing,
  going, hoping, sometimes, very, as, often]

# Words that say nothing as a target.
vague_words: [one, ones, more, much, many, so, too, also, very, really, just, here, there, now, then, else, other,
  others, same, own, few, less, most, all, again, how, when, where, why, please, not, yet, ever, even, still,
  etc, anyone, anything, something, someone, everything, everyone, haha, lol, sir, actually, definitely, as, before]

# Adverbs that are the whole point of their clause: "I'm doing well", "donate online".
manners: [well, good, great, fine, ok, okay, alright, online, home, abroad, twice, monthly, regularly, annually,
  weekly, daily, locally, directly, later, often,  already, outside, early, late, hard, better, worse, best,
  sometimes, always]

# These follow "call me" and are no name.
calling_manners: [right, anytime, sometime, soon, next, first, urgent, urgently, immediately, quick, collect, direct, after,
  if, once, whatsapp]

# Verbs that may as well be a noun or an adjective when they open a sentence: "Order number 12".
noun_like_verbs: [order, email, e-mail, mail, text, fax, post, list, name, state, report, quote, phone, ring, message,
  chat, view, search, research, test, track, note, type, copy, update, switch, log, login, process, change, claim,
  place, travel, drive, head, rest, book, schedule, plan, help, support, volunteer, sponsor, vote, work, purchase,
  gift, tip, issue, award, fund, loan, offer, supply, grant, pledge, refund, deposit, hand, transfer, wire, return,
  share, ship, pass, show, call, contact, answer, review, check, press, benefit, profit, credit, reward, risk, waste,
  miss, crash, stuck, strand, harm, hurt, damage, scam, abuse, attack, close, block, charge, fine, delay, ban, fire,
  break, void, lock, clear, complete, open, spare, forward, set, start, monitor, sign, upgrade, talk, think, put, run,
  read, let, struggle, drink, walk]

# Participles that describe a state after "be", and are no passives.
states: [interested, concerned, worried, excited, done, finished, married, based, located, involved, surprised,
  pleased, confused, tired, blessed, convinced, satisfied, disappointed, used, retired, aware, born, gone, set, scared,
  impressed, bored, strapped, inclined]

# "You have the chance to help" invites the hearer to.
openings: [opportunity, chance, option]

# Verbs whose "if" or "when" clause is their object.
asking_verbs: [know, see, check, ask, tell, confirm, verify, decide, wonder, advise]

# Words after which "ill" means sick, and is not "I'll".
ill_after: [be, been, feel, feeling, felt, fell, get, got, terminally, seriously, mentally, critically, of]

# Light verbs of consequence: "will result in the loss of your deposit".
outcome_verbs: [result, lead, face, cause, risk, mean]

# What is received without being gained.
secrets: [code, pin, password, passcode, otp]

# What follows from a first imperative: "Sign up and get $5".
outcomes: [get, win, earn, receive, save, enjoy, gain, lose, risk, face, miss, forfeit, die, suffer]

# Nouns that name an act even after "take" or "have".
act_nouns: [look, chat, try, walk, discussion, review, check]

# What a speaker may need without asking the hearer for it.
own_needs: [money, cash, income, job, sleep, rest, break, vacation, holiday, nap, shower]

# Whom a request can be put to: "Can someone help?".
addressees: [you, someone, somebody, anyone, anybody, everyone, everybody]

# Verbs that give no frame without a complement: "I hope so", "I understand".
bare_wrappers: [think, hope, want, guess, believe, suppose, mean, wish, consider]
acknowledgements: [see, know, understand, agree, bet, do]

# For statements. An opener is left out of the target, and so is an aside before a pause.
statement_openers: [YES_OPENERS, NO_OPENERS, oh, ah, um, hmm, wow, lol, haha, ok, okay, alright, well, so,
  and, but, also, actually, hi, hello, hey, unfortunately]
statement_asides: ["no", sure, of course, great, good, right, sorry, i'm sorry, thanks, thank you, i agree, i know]
# A sentence that starts so tells nothing, and neither does one with no other nouns than these.
pleasantries: [thanks, thank you, have a, you're welcome, you are welcome, your welcome, you're very welcome,
  you are very welcome, you're most welcome, you are most welcome, nice to, good to, great to, nice talking, good talking,
  great talking, nice chatting, good chatting, great chatting, nice meeting, great meeting, it's nice to, it's good to,
  it's great to, it was nice to, it was good to, it was great to, it was nice talking, it was good talking,
  it was great talking, it was nice chatting, it was good chatting, it was great chatting, it was nice meeting,
  it was great meeting]
idle_nouns: [problem, worries, morning, afternoon, evening, night, day, idea, thanks, pleasure, fun, lot, one, thing,
  point, bye, goodbye, lol, haha, sir]

pauses: [",", "-", "--", "–", "—", "(", ")"]
small_words: [AUXILIARIES, DETERMINERS, PREPOSITIONS, COORDINATORS, OBJECT_PRONOUNS, you, we, not, please]
# No clause ends on these, and no tag follows these.
unfinished: [EMBEDDERS, SUBORDINATORS, QUESTION_WORDS, AUXILIARIES, PREPOSITIONS, DETERMINERS, please]
no_tag_after: [BE_FORMS, NEGATORS, DETERMINERS, VAGUE_WORDS, OBJECT_PRONOUNS]
# A line that ends on one of these goes on.
open_ended: [DETERMINERS, PREPOSITIONS, COORDINATORS, AUXILIARIES, NEGATORS, i, we, if, unless, after, because]
fillers: [also, just, now, then, therefore, hereby, still, only, first, please, further, again, always]
intentions: [DESIRES, like, love, wanted, wanting, going, calling, writing]
# "We urge you to", "you are advised to", and what a condition may demand: "once you pay".
directing: [want, need, urge, advise, advice, ask, beg, implore, request, require, expect, suggest, recommend, urging,
  asking, begging, advising, requesting, expecting, demand, instruct, plead with, appeal to, expected]
told: [required, expected, supposed, advised, advice, advise, adviced, requested, urged, directed, instructed, asked,
  obliged, mandated, meant]
demanded: [pay, send, provide, transfer, wire, remit, deposit, confirm, reconfirm, verify, submit, forward, settle, fill,
  sign, update, contact, reply, respond, comply, click, upgrade, validate, renew, activate, cooperate, buy, call, write,
  get back, re-confirm, re-validate, log in, scan, email, give me, give us, get me, keep it, keep this,
  make the payment, make payment]
complying: [pay, settle, comply, cooperate, wire, transfer, remit, verify, validate, install, act]
negations: [NEGATORS, NEGATIVE_WRAPPERS, no, nobody, none]
noting: [note, take note, know, understand, remember, bear in mind, keep in mind]
informed: [informed, inform, advised, aware, assured, notified, reminded]
base_forms: {paid: pay, sent: send, made: make}
shown_for: {need: I need, awaited: I need, warning: You will}
awaiting: [await, awaiting, wait, waiting, expect, expecting, look forward, looking forward, anticipating]
awaited: [payment, money, details, information, informations, slip, receipt, number, form, documents, fee, fees, cost,
  charges, particulars, confirmation, certificate, document, letter, copy]
fees: [fee, fees, charge, charges, duty, levy]
bills: [bill, invoice, balance, tax, taxes, payment, amount, fine, toll]
# "Order number" and "Contact details" command nothing, and neither do "Clear skies" and "Fine thanks".
label_nouns: [number, no, id, name, address, details, person, date, code, time, status, team, department, manager,
  director, officer, unit]
not_terse: [fine, stuck, close, clear, name, state, place, work, travel, rest, head, gift, credit, loan, message, phone,
  miss, set, offer]

# For threats and promises.
penalties: [jail, prison, legal action, legal proceedings, lawsuit, warrant, penalty, penalties, a fine, fines, late fee,
  late fees, consequences, trouble, charges against, criminal charges]
authorities: [officers, court, police, authorities, fbi, collections, collection agency, debt collectors, bailiffs]
exposing: [send, share, publish, post, release, leak, forward, expose, show, sell, upload]
private_things: [photos, pictures, video, videos, recording, footage, secret, secrets, data, history, messages]
audiences: [family, friends, contacts, wife, husband, partner, employer, boss, colleagues, relatives]
winners: [winner, winners, beneficiary, beneficiaries, eligible, entitled, heir, rich, millionaire]
paying: [give, pay, send, offer, transfer, wire, remit, refund, credit, release, deliver, award, compensate, reward,
  grant, donate, allocate, deposit, issue, approve, map, set, reserve]
valuables: [fund, funds, money, prize, winnings, winning, inheritance, compensation, refund, reward, bonus, loan, sum,
  consignment, percent, million, share, commission, discount, cheque, atm card, voucher, dollars, usd]
burdens: [fee, fees, charges, debt, debts, fine, penalty]
lifting: [cancel, waive, forgive, drop, remove]
# What is the hearer's even without "your": "unused accounts will be closed".
holdings: [account, access, mailbox, message, service, subscription, parcel, package, shipment, consignment, fund, file, parcels,
  delivery, order]
# "It should be sent to ..." asks, while "it should be fixed soon" only expects.
paid: [pay, make, send, forward, transfer, wire, remit, direct, address, submit, keep, treat, disclose, upload, return, sign]
