# The built-in verb classes. docs/lexicon.md describes the format.
version: 1

classes:
  giving:
    type: GIVE
    verbs: [give, donate, contribute, pay, repay, lend, loan, offer, provide, supply, grant, pledge, refund, reimburse,
      spare, fund, allocate, distribute, deposit, hand, hand over, hand in, chip in, pitch in, turn in, pass along,
      pass on, sell, tip, gift, remit, issue, award, assign, settle, disburse]
  sending:
    type: GIVE
    verbs: [send, resend, mail, email, e-mail, text, fax, forward, ship, reship, deliver, transfer, wire, post, upload,
      attach, submit, return, bring, share, dispatch, transmit, pass, drop off, zelle, venmo, furnish, re-send]
  telling:
    type: GIVE
    verbs: [tell, confirm, verify, explain, describe, specify, state, list, name, repeat, spell, clarify, inform,
      notify, report, disclose, reveal, quote, elaborate, show, let know, read back, read out, reconfirm, indicate,
      re-confirm]

  contacting:
    type: PERFORM
    verbs: [call, contact, phone, ring, dial, reply, respond, answer, write, message, ask, talk, speak, discuss, meet,
      reach, invite, remind, ping, chat, acknowledge, instruct, liaise, communicate]
  examining:
    type: PERFORM
    verbs: [check, look, read, review, view, watch, see, search, research, find, inspect, test, compare, track,
      monitor, measure, listen, note, consider, imagine, think, learn, locate, investigate, browse]
  operating:
    type: PERFORM
    verbs: [click, tap, press, open, enter, type, select, choose, pick, copy, paste, download, install, uninstall,
      update, upgrade, restart, reboot, reset, run, use, turn, switch, plug, unplug, connect, scan, print, log, login,
      sign, sign-up, register, subscribe, unsubscribe, activate, enable, clear, refresh, fill, complete, process, set,
      change, edit, fix, replace, add, try, start, stop, finish, save, back up, claim, redeem, apply, approve,
      pin, validate, authorize, scratch, re-validate, renew, reactivate, restore, migrate]
  moving:
    type: PERFORM
    verbs: [go, come, visit, move, put, place, take, keep, leave, stay, wait, hold, follow, join, attend, travel,
      drive, walk, pack, carry, sit, stand, head, grab, get, make, let, act, hurry,
      drink, eat, rest, avoid]
  arranging:
    type: PERFORM
    verbs: [order, reorder, buy, purchase, book, reserve, schedule, reschedule, arrange, plan, prepare, help, support,
      assist, volunteer, sponsor, vote, work, remember, ensure, include, treat, disregard, ignore, comply, cooperate,
      proceed, invest, advise, raise, borrow, expedite, suggest, refer, observe, abide, adhere]

  gaining:
    type: GAIN
    verbs: [win, earn, gain, receive, recieve, benefit, profit, inherit, qualify, obtain, acquire, regain, recover,
      thrive, prosper]
  obtaining:
    type: GAIN
    when: has_object
    verbs: [get, get back, gather, collect, enjoy, unlock]
  saving:
    type: GAIN
    when: has_amount
    verbs: [save, make]
  rewarding:
    type: GAIN
    when: received
    verbs: [reward, award, refund, reimburse, credit, compensate, grant, upgrade, promote, pay, offer, approve,
      select, protect]

  losing:
    type: LOSE
    verbs: [lose, loose, forfeit, miss, miss out, waste, risk, owe, incur, expire, lapse, run out, jeopardize, endanger]
  suffering:
    type: LOSE
    verbs: [suffer, die, starve, struggle, perish, pass away, crash, fail, stuck, strand]
  harming:
    type: LOSE
    verbs: [harm, hurt, injure, kill, damage, destroy, ruin, steal, rob, scam, cheat, defraud, hack, compromise, abuse,
      attack, threaten, infect, displace, overcharge, arrest, prosecute, sue, penalize, evict, deport, exploit,
      assault, rape, torture, kidnap, bully, harass, trick, deceive, swindle, betray]
  depriving:
    type: LOSE
    when: affects_us
    verbs: [close, suspend, cancel, terminate, block, lock, lock out, freeze, disable, deactivate, delete, erase,
      remove, revoke, restrict, deny, decline, reject, charge, fine, delay, disconnect, shut down, shut off, cut off,
      ban, fire, lay off, seize, break, void, withhold, wipe, confiscate, impound, discard, blacklist, limit, encrypt]

# Nouns that name an action, for "make a donation".
nouns: {
  donation: donate, contribution: contribute, payment: pay, purchase: purchase, pledge: pledge, transfer: transfer,
  deposit: deposit, order: order, call: call, look: look, try: try, decision: decide, choice: choose, change: change,
  reservation: reserve, booking: book, suggestion: suggest, recommendation: recommend, request: request,
  complaint: complain, refund: refund, confirmation: confirm, verification: verify, explanation: explain,
  description: describe, research: research, search: search, check: check, review: review, visit: visit, walk: walk,
  chat: chat, discussion: discuss, investment: invest, withdrawal: withdraw, cancellation: cancel, update: update,
  assistance: assist, commitment: commit, promise: promise, offer: offer, copy: copy, backup: back up, ring: ring,
  reply: reply, presentation: present, correction: correct, adjustment: adjust, arrangement: arrange,
  loss: lose, suspension: suspend, termination: terminate, closure: close, deletion: delete, removal: remove,
  deactivation: deactivate, prosecution: prosecute, eviction: evict, arrest: arrest, damage: damage, delay: delay,
}

# Names that a parser would read as clauses.
names: [save the children, save the child, save the childrens, make a wish, feed the children]
