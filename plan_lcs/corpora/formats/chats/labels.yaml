# Words that tell whether "Label:" at the start of a line is a speaker.

# The last word of a form's field, a heading or an aside.
fields: >-
  account acct address age amount attachment attention attn balance bcc beneficiary bic birth branch cc city code
  cost country cvc cvv date deadline details dob duration edit email example expiry fax fee from iban id important info ip
  information link location mail mobile mtcn name nationality nb no note notes notice number occupation otp participants
  passcode password payee phone pin postcode price ps re reason received ref reference remember reminder routing sent sex ssn
  state status step steps street subject sum swift tel telephone time tip title to topic total update urgent url
  username wallet warning web website zip

# The first word of a speaker whom a phone does not know.
strangers: unknown private hidden withheld blocked new foreign

# Words of a sentence, which a name does not hold.
sentences: >-
  again are as at be been below but by can click dear do follow following follows for give go has have here i if is
  it just like listen look me must my need not now our pay please said say says see send should so that these they
  thing this those us use was we were what which with write wrote you your

# The first word of a heading or a greeting whose words all have capitals.
openers: attention click dear final hello hi how important next please what
