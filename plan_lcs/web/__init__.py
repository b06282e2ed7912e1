"""The page and the JSON API of `plan-lcs serve`, and the HTML of `plan-lcs asks`."""
