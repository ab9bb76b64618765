mod agreement;
mod learners;
