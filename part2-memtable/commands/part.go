package commands

// Part is this chapter's number.
const Part = 2
